/** Edits of the error marks on words. */

import { topPhrase } from "./merged.js";
import {
  selectedLeaves,
  selectedNodes,
  selectedSpan,
  selectedWord,
  selecting,
} from "./selection.js";
import { create, insert, isToken, placeOf, replace, survey } from "./tree.js";
/** @import { Edit } from "./brackets.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Suffix, Tree } from "./tree.js" */

/** @typedef {"before" | "after"} Side */

/** @type {Record<Suffix, string>} */
export const MARK_NAMES = {
  S: "misspelling",
  W: "wrong word or form",
  C: "capitalisation",
  I: "initialism or abbreviation",
  X: "extraneous token",
  B: "broken token",
  D: "missing token",
  M: "merged sentences",
};

/** @type {(leaf: Tree, suffix?: Suffix, correction?: string) => Tree} */
const marked = (leaf, suffix, correction) => ({ ...leaf, suffix, correction });

/**
 * The selected leaves that the writer wrote. Only those take X, W, S, C, I and B.
 * @param {Tree} tree
 * @param {Selection} selection
 */
export const selectedTokens = (tree, selection) => selectedLeaves(tree, selection).filter(isToken);

/**
 * @param {Tree} tree
 * @param {Selection} selection
 * @returns {Edit}
 */
export function markExtraneous(tree, selection) {
  return { tree: replace(tree, selectedTokens(tree, selection), (leaf) => marked(leaf, "X")) };
}

/** @type {(word: string) => string} */
const caseless = (word) => word.toLowerCase().toUpperCase();

/**
 * Why `form` cannot be the correction of a word with this mark, or "" if it can.
 * @param {{word: string, suffix?: Suffix}} leaf
 * @param {string} form
 */
export function objectionTo({ word, suffix }, form) {
  if (suffix === "B" || suffix === "D") return "";
  if (form === word) return "That is the word as written. Type its correction, or press Esc.";
  if (suffix === "C" && caseless(form) !== caseless(word)) {
    return "C changes only capitals. For any other change, press Esc and use S, W or I.";
  }
  return "";
}

/**
 * Give the first selected token a correction. As in any uneven replacement, the others become X.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {"W" | "S" | "C" | "I"} suffix
 * @param {string} correction
 * @returns {Edit}
 */
export function markReplaced(tree, selection, suffix, correction) {
  const tokens = selectedTokens(tree, selection);
  /** @type {(leaf: Tree) => Tree} */
  const mark = (leaf) =>
    leaf.id === tokens[0].id ? marked(leaf, suffix, correction) : marked(leaf, "X");
  return { tree: replace(tree, tokens, mark) };
}

/**
 * @param {Tree} tree
 * @param {Selection} selection
 */
export function canMarkBroken(tree, selection) {
  const leaves = selectedLeaves(tree, selection);
  return leaves.length > 1 && leaves.every(isToken);
}

/**
 * Make the selected tokens one B group. They gather at the last piece, usually the head, and take
 * its tag.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {string} correction
 * @returns {Edit}
 */
export function markBroken(tree, selection, correction) {
  const leaves = selectedLeaves(tree, selection);
  const head = leaves[leaves.length - 1];
  const pieces = leaves.map((leaf, index) =>
    marked({ ...leaf, label: head.label }, "B", index ? undefined : correction),
  );
  return {
    tree: replace(tree, leaves, (leaf) => (leaf.id === head.id ? pieces : [])),
    selection: selecting(pieces[0]),
  };
}

/**
 * Add a node as a sister of the selection. Beside the top phrase, it goes just inside instead.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {Side} side
 * @param {Tree} node a D leaf, or an empty element with any phrase of its own
 * @returns {Edit}
 */
export function insertBeside(tree, selection, side, node) {
  const nodes = selectedNodes(tree, selection);
  const sister = nodes[side === "before" ? 0 : nodes.length - 1];
  const { parent, start, end } = placeOf(tree, sister.id);
  const host = sister === topPhrase(tree) ? sister : (parent ?? tree);
  const grown = insert(tree, host, side === "before" ? start : end, [node]);
  return { tree: grown, selection: selecting(node) };
}

/** @type {(word: string, label: string) => Tree} */
export const missingToken = (word, label) => create({ label, word, suffix: "D" });

/**
 * What the selected word's mark adds to the text: a D leaf's word, or a correction.
 * @param {Tree} tree
 * @param {Selection} selection
 */
export function correctedForm(tree, selection) {
  const leaf = selectedWord(tree, selection);
  return leaf?.suffix === "D" ? leaf.word : leaf?.correction;
}

/**
 * Change the selected word's `correctedForm`.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {string} form
 * @returns {Edit}
 */
export function setCorrectedForm(tree, selection, form) {
  const [leaf] = selectedLeaves(tree, selection);
  const changed = leaf.suffix === "D" ? { ...leaf, word: form } : { ...leaf, correction: form };
  return { tree: replace(tree, [leaf], () => changed) };
}

/**
 * Take the marks off the selected words. D leaves and empty elements go altogether.
 * @param {Tree} tree
 * @param {Selection} selection
 * @returns {Edit}
 */
export function clearMarks(tree, selection) {
  const leaves = selectedLeaves(tree, selection);
  const cleared = replace(tree, leaves, (leaf) => (isToken(leaf) ? marked(leaf) : []));
  if (leaves.every(isToken)) return { tree: cleared };
  const left = survey(cleared).leaves;
  const nearest = Math.min(selectedSpan(tree, selection).start, left.length - 1);
  return { tree: cleared, selection: selecting(left[nearest]) };
}
