import assert from "node:assert/strict";
import { test } from "node:test";

import { lettersOf } from "../../treemend/static/js/editor/commands/hopping.js";
import { press } from "../../treemend/static/js/editor/commands/table.js";
import { selectedSpan } from "../../treemend/static/js/editor/core/selection.js";
import { headlessEditor } from "./headless.js";
import { adviceOf, json, parse, show } from "./support.js";

const flat = (length) => `(S ${"(T w) ".repeat(length)})`;

function after(keys, brackets = flat(4)) {
  const advice = adviceOf([], { spans: [[1, 3, [[["NP"], 0.4]]]] });
  const editor = headlessEditor({ scheme: { tokenising: {} }, tree: json(brackets), advice });
  for (const key of keys.split(" ")) press(key, { editor });
  return editor;
}

test("no word's letters begin another's, however long the sentence", () => {
  for (const length of [1, 26, 27, 89, 1000]) {
    const codes = [...lettersOf(parse(flat(length))).values()].sort();
    assert.equal(codes.length, length);
    assert.ok(codes.slice(1).every((code, at) => !code.startsWith(codes[at])));
  }
});

test("two letters bracket their words, in either order, and only once", () => {
  for (const keys of ["H B C", "H C B", "H B C H B C"])
    assert.match(show(after(keys).tree), /\(S \(T w\) \(NP \(T w\) \(T w\)\) \(T w\)\)/);
});

for (const [keys, start, end] of [
  ["H X X", 23, 24],
  ["H B Shift+C", 1, 3],
  ["H Z A Shift+Z Shift+C", 25, 28],
  ["H Z Z B B", 1, 2],
  ["H B ArrowRight", 2, 3],
]) {
  test(`${keys} only selects`, () => {
    const { tree, selection, annotation, passing } = after(keys, flat(30));
    assert.deepEqual(selectedSpan(tree, selection), { start, end });
    assert.deepEqual([annotation.canUndo, passing.hop], [false, null]);
  });
}
