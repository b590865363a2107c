/** What is selected, and how the arrow keys move it. */

import { wholeWords } from "./pieces.js";
import { contains, highestWithin } from "./spans.js";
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
  return highestWithin(tree, selectedSpan(tree, selection));
}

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
 * What lies next to a span: a word or, if `wholePhrase`, the highest node that adjoins it.
 * @param {Tree} tree
 * @param {Span} span
 * @param {-1 | 1} direction
 * @param {boolean} wholePhrase
 * @returns {Tree | undefined}
 */
function beside(tree, span, direction, wholePhrase) {
  const { leaves, places } = survey(tree);
  if (!wholePhrase) return leaves[direction < 0 ? span.start - 1 : span.end];
  return [...places.values()].find((place) =>
    direction < 0 ? place.end === span.start : place.start === span.end,
  )?.node;
}

/**
 * From words, the next word. From a phrase, the highest node that adjoins it.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {-1 | 1} direction
 */
export function sideways(tree, selection, direction) {
  const fromPhrase = selectedPhrase(tree, selection) !== null;
  const next = beside(tree, selectedSpan(tree, selection), direction, fromPhrase);
  return next ? selecting(next) : selection;
}

/**
 * Move the free end of the selection: by a word, or by a phrase if the selection began at one.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {-1 | 1} direction
 * @returns {Selection}
 */
export function extended(tree, selection, direction) {
  const [anchor, focus] = [placeOf(tree, selection.anchor), placeOf(tree, selection.focus)];
  const growing = (focus.start - anchor.start) * direction >= 0;
  const next = beside(tree, wholeWords(tree, focus), direction, growing && !isLeaf(anchor.node));
  if (!next) return selection;
  const backAtAnchor = contains(anchor, placeOf(tree, next.id));
  return { anchor: selection.anchor, focus: backAtAnchor ? selection.anchor : next.id };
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
