import assert from "node:assert/strict";
import { test } from "node:test";

import * as brackets from "../../treemend/static/js/editor/core/brackets.js";
import { clearMerged, markMerged } from "../../treemend/static/js/editor/core/merged.js";
import { find, parse, pick, show } from "./support.js";

const SAW = "(S (NP (PRP I)) (VP (VBD saw) (OBJ (NN men) (PP (IN with) (NNS hats)))))";
const targets = (tree, selection) =>
  brackets.attachmentTargets(tree, selection).map(({ label }) => label);

test("brackets that cross a new one give way", () => {
  const tree = parse(SAW);
  assert.equal(
    show(brackets.addBracket(tree, pick(tree, "saw", "men"), "X").tree),
    "(S (NP (PRP I)) (VP (X (VBD saw) (NN men)) (PP (IN with) (NNS hats))))",
  );
});

test("a bracket goes directly above a selected word or phrase", () => {
  const tree = parse("(S (NP (PRP I)))");
  const bracketed = (name) => show(brackets.addBracket(tree, pick(tree, name), "X").tree);
  assert.equal(bracketed("I"), "(S (NP (X (PRP I))))");
  assert.equal(bracketed("NP"), "(S (X (NP (PRP I))))");
});

test("a deleted bracket's children take its place", () => {
  const tree = parse("(S (NP (DT a) (NN b)) (VB c))");
  assert.equal(
    show(brackets.deleteBracket(tree, find(tree, "NP")).tree),
    "(S (DT a) (NN b) (VB c))",
  );
});

test("a phrase can attach only where it keeps its place among the words", () => {
  const tree = parse(SAW);
  assert.deepEqual(targets(tree, pick(tree, "PP")), ["ROOT", "S", "VP"]);
  assert.deepEqual(targets(tree, pick(tree, "men")), ["VP", "PP"]);
  assert.deepEqual(targets(tree, pick(tree, "S")), []);
});

test("a phrase that re-attaching empties goes", () => {
  const tree = parse("(S (NP (PRP I)) (VP (VB go)))");
  const moved = brackets.attach(tree, pick(tree, "I"), find(tree, "VP"));
  assert.equal(show(moved.tree), "(S (VP (PRP I) (VB go)))");
});

test("a B group is bracketed, tagged and moved as one word", () => {
  const tree = parse("(S (NP (DT a) (NN_B fire=firewall) (NN_B wall)) (VB is))");
  const group = "(NN_B fire=firewall) (NN_B wall)";
  assert.equal(
    show(brackets.addBracket(tree, pick(tree, "a", "fire"), "X").tree),
    `(S (X (NP (DT a) ${group})) (VB is))`,
  );
  assert.match(show(brackets.relabel(tree, pick(tree, "wall"), "JJ").tree), /JJ_B fire.*JJ_B wall/);
  assert.equal(
    show(brackets.attach(tree, pick(tree, "wall"), find(tree, "S")).tree),
    `(S (NP (DT a)) ${group} (VB is))`,
  );
});

test("M gathers the root's children, and clearing it leaves the bracket", () => {
  const merged = markMerged(parse("(A (T a)) (B (T b))"), "S");
  assert.equal(show(merged), "(S_M (A (T a)) (B (T b)))");
  assert.equal(show(clearMerged(merged)), "(S (A (T a)) (B (T b)))");
});

test("M stays on the top phrase", () => {
  const tree = parse("(S_M (A (T a) (T b)))");
  assert.equal(
    show(brackets.addBracket(tree, pick(tree, "S"), "X").tree),
    "(X_M (S (A (T a) (T b))))",
  );
  const { tree: opened } = brackets.deleteBracket(tree, find(tree, "S"));
  assert.equal(show(opened), "(A_M (T a) (T b))");
  assert.equal(brackets.canDelete(find(opened, "A")), false);
  assert.deepEqual(targets(opened, pick(opened, "b")), []);
});
