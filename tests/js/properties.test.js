/** What holds after any sequence of edits. */

import assert from "node:assert/strict";
import { test } from "node:test";

import * as brackets from "../../treemend/static/js/editor/core/brackets.js";
import { boxOf, layOut } from "../../treemend/static/js/editor/core/layout.js";
import * as marks from "../../treemend/static/js/editor/core/marks.js";
import { clearMerged, isMerged, markMerged } from "../../treemend/static/js/editor/core/merged.js";
import {
  selectedPhrase,
  selectedSpan,
  selecting,
} from "../../treemend/static/js/editor/core/selection.js";
import { isLeaf, isToken, survey } from "../../treemend/static/js/editor/core/tree.js";
import { annotate, dice, show } from "./support.js";

const TEXT = "i dont see the the fire wall, w/ it.";
const TREE = `(S (NP (PRP i)) (VP (VBP do) (RB nt) (VP (VB see) (NP (DT the) (DT the) (NN fire)
  (NN wall)) (, ,) (NP (-NONE- *)) (PP (IN w/) (NP (PRP it))))) (. .))`;
const FORMS = ["a", "n't", ",", "the", "l'", '"', "-", "antidisestablishmentarianism"];

/** Each gives an edit, or nothing if it does not apply to the selection. */
const EDITS = [
  (tree, at, { oneOf }) => brackets.addBracket(tree, at, oneOf(["X", "WHADVP-TMP"])),
  (tree, at, { oneOf }) => brackets.relabel(tree, at, oneOf(["A", "B"])),
  (tree, at) => {
    const phrase = selectedPhrase(tree, at);
    return phrase && brackets.canDelete(phrase) && brackets.deleteBracket(tree, phrase);
  },
  (tree, at, { oneOf }) => {
    const target = oneOf(brackets.attachmentTargets(tree, at));
    return target && brackets.attach(tree, at, target);
  },
  marks.markExtraneous,
  marks.clearMarks,
  (tree, at, { oneOf }) => marks.markReplaced(tree, at, oneOf([..."WSCI"]), oneOf(FORMS)),
  (tree, at, { oneOf }) =>
    marks.canMarkBroken(tree, at) && marks.markBroken(tree, at, oneOf(FORMS)),
  (tree, at, { oneOf }) =>
    marks.insertMissing(tree, at, oneOf(["before", "after"]), { word: oneOf(FORMS), label: "T" }),
  (tree, at, { oneOf }) =>
    marks.correctedForm(tree, at) && marks.setCorrectedForm(tree, at, oneOf(FORMS)),
];

const nodesOf = (tree) => [...survey(tree).places.values()].map(({ node }) => node);
const kept = (tree) =>
  survey(tree)
    .leaves.filter((leaf) => leaf.suffix !== "D")
    .map((leaf) => [leaf.word, isToken(leaf)]);

function editAtRandom(annotation, random) {
  const { tree } = annotation;
  if (random.below(12) === 0) {
    annotation.apply({ tree: isMerged(tree) ? clearMerged(tree) : markMerged(tree, "S") });
    return;
  }
  const nodes = nodesOf(tree).slice(1);
  const index = random.below(nodes.length);
  const selection = selecting(nodes[index], nodes[index + random.oneOf([0, 0, 0, 1, 2, 6])]);
  annotation.select(selection);
  const edit = random.oneOf(EDITS)(tree, selection, random);
  if (edit) annotation.apply(edit);
  assert.equal(isMerged(annotation.tree), isMerged(tree));
}

function checkValid(tree) {
  assert.equal(tree.label, "ROOT");
  const count = (node) => node.children.reduce((sum, child) => sum + count(child), 1);
  assert.equal(nodesOf(tree).length, count(tree), "ids are unique");
  for (const node of nodesOf(tree)) {
    assert.equal(isLeaf(node), node.children.length === 0);
    if (!isLeaf(node) && node.suffix) assert.deepEqual([node.suffix, tree.children], ["M", [node]]);
    if (node.suffix !== "B") assert.equal(Boolean(node.correction), /^[WSCI]$/.test(node.suffix));
    node.children.forEach((child, index, sisters) => {
      if (child.suffix !== "B") return;
      const partner = sisters[child.correction ? index + 1 : index - 1];
      assert.deepEqual([partner?.suffix, partner?.label], ["B", child.label]);
      if (child.correction) assert.equal(partner.correction, undefined);
    });
  }
}

function checkLayout(tree) {
  const measure = (text) => 8 * text.length;
  const layout = layOut(tree, measure, () => 400);
  for (const box of layout.boxes.values()) {
    assert.ok(box.y > 0 && box.width <= box.right - box.left);
    assert.ok(
      box.left <= box.x - box.width / 2 + 1e-6 && box.x + box.width / 2 <= box.right + 1e-6,
    );
    if (isLeaf(box.node)) assert.equal(box.y, layout.tagY);
    let edge = box.left;
    for (const child of box.node.children.map((node) => boxOf(layout, node))) {
      assert.ok(child.left >= edge && child.y - box.y >= 25);
      edge = child.right;
    }
    assert.ok(edge <= box.right + 1e-6);
  }
}

test("edits keep the tree valid, its tokens, and the text in step; undo restores the start", () => {
  for (let seed = 1; seed <= 100; seed++) {
    const random = dice(seed * 7919);
    const annotation = annotate(TEXT, TREE);
    const [start, tokens] = [annotation.content, kept(annotation.tree)];
    for (let step = 0; step < 30; step++) {
      editAtRandom(annotation, random);
      const { tree, selection, text } = annotation;
      checkValid(tree);
      checkLayout(tree);
      assert.deepEqual(kept(tree), tokens);
      assert.deepEqual(annotation.differences, [], `seed ${seed}: ${text} ${show(tree)}`);
      if (selection) assert.ok(selectedSpan(tree, selection).end > 0);
    }
    const end = annotation.content;
    while (annotation.canUndo) annotation.undo();
    assert.deepEqual(annotation.content, start);
    while (annotation.canRedo) annotation.redo();
    assert.deepEqual(annotation.content, end);
  }
});
