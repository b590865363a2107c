import assert from "node:assert/strict";
import { test } from "node:test";

import * as moves from "../../treemend/static/js/editor/core/selection.js";
import { parse, pick } from "./support.js";

const tree = parse("(S (NP (T a) (T_B b=bc) (T_B c)) (VP (T d) (T e)))");
const words = (selection) =>
  moves
    .selectedLeaves(tree, selection)
    .map(({ word }) => word)
    .join("");

test("sideways moves go from word to word and from phrase to phrase", () => {
  assert.deepEqual(moves.sideways(tree, pick(tree, "b"), 1), pick(tree, "d"));
  assert.deepEqual(moves.sideways(tree, pick(tree, "NP"), 1), pick(tree, "VP"));
  assert.deepEqual(moves.sideways(tree, pick(tree, "a"), -1), pick(tree, "a"));
});

test("a range grows and shrinks at its free end, by whole words", () => {
  const grown = moves.extended(tree, pick(tree, "d"), -1);
  assert.equal(words(grown), "bcd");
  assert.equal(words(moves.extended(tree, grown, 1)), "d");
});

test("going up reaches the lowest common phrase, and never the root", () => {
  assert.deepEqual(moves.upwards(tree, pick(tree, "c", "d")), pick(tree, "S"));
  assert.deepEqual(moves.upwards(tree, pick(tree, "S")), pick(tree, "S"));
  assert.deepEqual(moves.downwards(tree, pick(tree, "S")), pick(tree, "NP"));
});

test("a range that began at a phrase grows by phrases", () => {
  assert.equal(words(moves.extended(tree, pick(tree, "NP"), 1)), "abcde");
});
