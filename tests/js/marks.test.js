import assert from "node:assert/strict";
import { test } from "node:test";

import * as marks from "../../treemend/static/js/editor/core/marks.js";
import { parse, pick, show } from "./support.js";

test("B gathers its pieces as sisters with one tag and one correction", () => {
  const tree = parse("(S (X (JJ fire)) (NP (NN wall) (NN rule)))");
  assert.equal(
    show(marks.markBroken(tree, pick(tree, "fire", "wall"), "firewall").tree),
    "(S (NP (NN_B fire=firewall) (NN_B wall) (NN rule)))",
  );
});

test("B needs two or more tokens with nothing between them", () => {
  const tree = parse("(S (T a) (T_D b) (T c) (T d))");
  const can = (first, last) => marks.canMarkBroken(tree, pick(tree, first, last));
  assert.deepEqual([can("a", "a"), can("a", "c"), can("c", "d")], [false, false, true]);
});

test("clearing one piece clears its group, but not the group beside it", () => {
  const tree = parse("(S (T_B a=ab) (T_B b) (T_B c=cd) (T_B d))");
  assert.equal(
    show(marks.clearMarks(tree, pick(tree, "b")).tree),
    "(S (T a) (T b) (T_B c=cd) (T_B d))",
  );
});

test("in a replaced range the first token takes the correction and the rest are X", () => {
  const tree = parse("(S (VBZ compl) (NN_W etes=eats))");
  assert.equal(
    show(marks.markReplaced(tree, pick(tree, "compl", "etes"), "S", "completes").tree),
    "(S (VBZ_S compl=completes) (NN_X etes))",
  );
});

test("a missing token is a sister of the selection, but stays inside the top phrase", () => {
  const tree = parse("(S (NP (NN file)))");
  const inserted = (name, side) =>
    show(marks.insertBeside(tree, pick(tree, name), side, marks.missingToken("x", "T")).tree);
  assert.equal(inserted("file", "before"), "(S (NP (T_D x) (NN file)))");
  assert.equal(inserted("NP", "after"), "(S (NP (NN file)) (T_D x))");
  assert.equal(inserted("S", "before"), "(S (T_D x) (NP (NN file)))");
});

test("a missing token is edited in its word, and goes with its emptied phrase", () => {
  const tree = parse("(S (NP (PRP_D I)) (VB go))");
  const edited = marks.setCorrectedForm(tree, pick(tree, "I"), "We");
  assert.equal(show(edited.tree), "(S (NP (PRP_D We)) (VB go))");
  assert.equal(show(marks.clearMarks(tree, pick(tree, "I")).tree), "(S (VB go))");
});

test("empty elements and missing tokens take no other mark", () => {
  const tree = parse("(S (-NONE- *) (T_D a) (T b))");
  assert.equal(
    show(marks.markExtraneous(tree, pick(tree, "S")).tree),
    "(S (-NONE- *) (T_D a) (T_X b))",
  );
});

test("a correction must change the word, and C only its capitals", () => {
  const objection = (suffix, word, form) => marks.objectionTo({ word, suffix }, form);
  for (const suffix of "WSCI") assert.match(objection(suffix, "its", "its"), /as written/);
  assert.match(objection("C", "ecole", "École"), /only capitals/);
  assert.equal(objection("C", "straße", "STRASSE"), "");
  assert.equal(objection("S", "ecole", "École"), "");
  assert.equal(objection("D", "the", "the"), "");
});
