/** What is selected, and how the arrow keys move it. */

import { wholeWords } from "./pieces.js";
import { isLeaf, leavesIn, placeOf, survey } from "./tree.js";
/** @import { Span, Tree } from "./tree.js" */

/**
 * The ids of the nodes at its two ends. It is one node if they are equal, else a range of words.
 * @typedef {{anchor: number, focus: number}} Selection
 */

/**
 * @param {Tree} anchor
 * @param {Tree} [focus]
 * @returns {Selection}
 */
export const selecting = (anchor, focus = anchor) => ({ anchor: anchor.id, focus: focus.id });

/**
 * @param {Tree} tree
 * @param {Selection} selection
 */
export function selectedSpan(tree, { anchor, focus }) {
  const [one, other] = [placeOf(tree, anchor), placeOf(tree, focus)];
  const span = { start: Math.min(one.start, other.start), end: Math.max(one.end, other.end) };
  return wholeWords(tree, span);
}

/**
 * @param {Tree} tree
 * @param {Selection} selection
 */
export const selectedLeaves = (tree, selection) => leavesIn(tree, selectedSpan(tree, selection));

/**
 * The phrase, if one phrase is selected.
 * @param {Tree} tree
 * @param {Selection} selection
 */
export function selectedPhrase(tree, { anchor, focus }) {
  const { node } = placeOf(tree, anchor);
  return anchor === focus && !isLeaf(node) ? node : null;
}

/**
 * The leaf, or the first piece of the B group, if the selection covers just one word.
 * @param {Tree} tree
 * @param {Selection} selection
 */
export function selectedWord(tree, selection) {
  const { start, end } = selectedSpan(tree, selection);
  const single = wholeWords(tree, { start, end: start + 1 }).end === end;
  return single ? survey(tree).leaves[start] : null;
}

/**
 * The nodes that are moved or bracketed as a whole: the phrase, the word's pieces, or the highest
 * nodes within the range.
 * @param {Tree} tree
 * @param {Selection} selection
 * @returns {Tree[]}
 */
export function selectedNodes(tree, selection) {
  const phrase = selectedPhrase(tree, selection);
  if (phrase) return [phrase];
  if (selectedWord(tree, selection)) return selectedLeaves(tree, selection);
  const span = selectedSpan(tree, selection);
  /** @type {(node: Tree) => Tree[]} */
  const within = (node) =>
    contains(span, placeOf(tree, node.id)) ? [node] : node.children.flatMap(within);
  return tree.children.flatMap(within);
}

/**
 * @param {Span} outer
 * @param {Span} inner
 */
export const contains = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;

/**
 * The selection, if the tree still has both of its ends.
 * @param {Tree} tree
 * @param {Selection | null} selection
 */
export function surviving(tree, selection) {
  const { places } = survey(tree);
  return selection && places.has(selection.anchor) && places.has(selection.focus)
    ? selection
    : null;
}

/**
 * The leaf next to a span, if there is one.
 * @param {Tree} tree
 * @param {Span} span
 * @param {-1 | 1} direction
 * @returns {Tree | undefined}
 */
const beside = (tree, span, direction) =>
  survey(tree).leaves[direction < 0 ? span.start - 1 : span.end];

/**
 * From words, the next word. From a phrase, the highest node that adjoins it.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {-1 | 1} direction
 */
export function sideways(tree, selection, direction) {
  const span = selectedSpan(tree, selection);
  const leaf = beside(tree, span, direction);
  if (!leaf) return selection;
  if (!selectedPhrase(tree, selection)) return selecting(leaf);
  const adjoining = [...survey(tree).places.values()].find((place) =>
    direction < 0 ? place.end === span.start : place.start === span.end,
  );
  return selecting(adjoining?.node ?? leaf);
}

/**
 * Move the free end of the selection by one word.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {-1 | 1} direction
 * @returns {Selection}
 */
export function extended(tree, selection, direction) {
  const leaf = beside(tree, wholeWords(tree, placeOf(tree, selection.focus)), direction);
  if (!leaf) return selection;
  const backAtAnchor = contains(placeOf(tree, selection.anchor), placeOf(tree, leaf.id));
  return { anchor: selection.anchor, focus: backAtAnchor ? selection.anchor : leaf.id };
}

/**
 * The lowest phrase above the selection.
 * @param {Tree} tree
 * @param {Selection} selection
 */
export function upwards(tree, selection) {
  const span = selectedSpan(tree, selection);
  let { parent } = placeOf(tree, selection.anchor);
  while (parent && !contains(placeOf(tree, parent.id), span)) {
    parent = placeOf(tree, parent.id).parent;
  }
  return parent && parent !== tree ? selecting(parent) : selection;
}

/**
 * The first child of a phrase, or the first word of a range.
 * @param {Tree} tree
 * @param {Selection} selection
 */
export function downwards(tree, selection) {
  const phrase = selectedPhrase(tree, selection);
  return selecting(phrase ? phrase.children[0] : selectedLeaves(tree, selection)[0]);
}
