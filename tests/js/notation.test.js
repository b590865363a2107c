import assert from "node:assert/strict";
import { test } from "node:test";

import { readNotation, writeNotation } from "../../treemend/static/js/editor/core/notation.js";
import { fromJson, toJson } from "../../treemend/static/js/editor/core/tree.js";

test("brackets, spaces and backslashes in words, and corrections, come back as they were", () => {
  const words = [":)", "10\u00a0000", "C:\\", "a_S"];
  const children = words.map((word) => ({
    label: "CLO-A_OBJ",
    word,
    suffix: "W",
    correction: "(",
  }));
  const json = { label: "ROOT", children: [{ label: "S", children, suffix: "M" }] };
  assert.deepEqual(toJson(fromJson(readNotation(writeNotation(fromJson(json)), words))), json);
});

for (const [text, message, pointedAt] of [
  ["(ROOT (S (T a) (T b))", /ROOT is not closed/, "ROOT"],
  ["(ROOT (S (T a) (T b))))", /one too many/, ")"],
  ["(ROOT (S (T a))) (T b)", /outside the tree/, "("],
  ["(ROOT (S (T a) b))", /no POS tag/, "b"],
  ["(ROOT (S (T a) (T c)))", /next token is “b”/, "c"],
  ["(ROOT (S (T a) (T b) (T c)))", /Mark it _D/, "c"],
  ["(ROOT (S (T a)))", /“b” is missing/, ")"],
  ["(ROOT (S_W (T a) (T b)))", /belongs on a POS tag/, "S_W"],
  ["(ROOT (S (NP_M (T a)) (T b)))", /top phrase/, "NP_M"],
  ["(ROOT (S (NP) (T a) (T b)))", /needs a word/, "NP"],
  ["(ROOT ((T a) (T b)))", /needs a label/, "("],
  ["(S (T a) (T b))", /must be ROOT/, "S"],
  ["(X ".repeat(9999), /deeper/, "("],
  ["", /opening bracket/, ""],
]) {
  test(`“${text.slice(0, 40)}” is refused at its fault`, () => {
    assert.throws(
      () => readNotation(text, ["a", "b"]),
      (error) => message.test(error.message) && text.slice(error.from, error.to) === pointedAt,
    );
  });
}
