/** Edits of the tree's shape and labels. None changes the order of the words. */

import { isMerged, keepMerged, topPhrase } from "./merged.js";
import {
  selectedLeaves,
  selectedNodes,
  selectedPhrase,
  selectedSpan,
  selecting,
} from "./selection.js";
import { crosses, highestWithin, phrasesOver } from "./spans.js";
import {
  category,
  create,
  insert,
  isEmptyElement,
  placeOf,
  replace,
  rewrite,
  survey,
} from "./tree.js";
/** @import { Selection } from "./selection.js" */
/** @import { Span, Tree } from "./tree.js" */

/**
 * An edit's result, with what to select afterwards if that changes.
 * @typedef {{tree: Tree, selection?: Selection}} Edit
 */

/**
 * Put a bracket round the selection. Brackets that cross it are deleted.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {string} label
 * @returns {Edit}
 */
export function addBracket(tree, selection, label) {
  const span = selectedSpan(tree, selection);
  const children = selectedNodes(tree, selection);
  const phrase = create({ label, children });
  const opened = rewrite(tree, (node) =>
    crosses(placeOf(tree, node.id), span) ? node.children : node,
  );
  const bracketed = replace(opened, children, (node) => (node.id === children[0].id ? phrase : []));
  return { tree: keepMerged(tree, bracketed), selection: selecting(phrase) };
}

/**
 * Make `chain` the brackets over a span. Those that it has already keep their function tags, and
 * brackets that cross it are deleted.
 * @param {Tree} tree
 * @param {Span} span
 * @param {import("./spans.js").Chain} chain
 * @returns {Edit}
 */
export function setBrackets(tree, span, chain) {
  const old = phrasesOver(tree, span);
  const opened = rewrite(tree, (node) =>
    old.some(({ id }) => id === node.id) || crosses(placeOf(tree, node.id), span)
      ? node.children
      : node,
  );
  const inside = highestWithin(opened, span);
  const nodes = chain.reduceRight((children, label) => {
    const same = old.findLastIndex((phrase) => category(phrase.label) === label);
    const [phrase] = same < 0 ? [create({ label })] : old.splice(same, 1);
    return [{ ...phrase, children }];
  }, inside);
  const bracketed = replace(opened, inside, (node) => (node.id === inside[0].id ? nodes : []));
  return { tree: keepMerged(tree, bracketed), selection: selecting(nodes[0], nodes.at(-1)) };
}

/**
 * Any phrase can go, except one with M that has no single phrase below it to take the mark.
 * @param {Tree} phrase
 */
export const canDelete = (phrase) => phrase.suffix !== "M" || topPhrase(phrase) !== null;

/**
 * Delete a bracket; its children take its place.
 * @param {Tree} tree
 * @param {Tree} phrase
 * @returns {Edit}
 */
export function deleteBracket(tree, phrase) {
  const opened = replace(tree, [phrase], (node) => node.children);
  const selection = selecting(phrase.children[0], phrase.children.at(-1));
  return { tree: keepMerged(tree, opened), selection };
}

/**
 * The nodes whose label `relabel` sets: the selected phrase, or else every selected word.
 * @param {Tree} tree
 * @param {Selection} selection
 * @returns {Tree[]}
 */
export function labelled(tree, selection) {
  const phrase = selectedPhrase(tree, selection);
  if (phrase) return [phrase];
  return selectedLeaves(tree, selection).filter((leaf) => !isEmptyElement(leaf));
}

/**
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {string} label
 * @returns {Edit}
 */
export function relabel(tree, selection, label) {
  return { tree: replace(tree, labelled(tree, selection), (node) => ({ ...node, label })) };
}

/**
 * The other phrases that can take the selection as children where it stands, left to right.
 * @param {Tree} tree
 * @param {Selection} selection
 * @returns {Tree[]}
 */
export function attachmentTargets(tree, selection) {
  const nodes = selectedNodes(tree, selection);
  const { start } = selectedSpan(tree, selection);
  const parents = new Set(nodes.map((node) => placeOf(tree, node.id).parent));
  const rest = replace(tree, nodes, () => []);
  /** @type {(child: Tree) => boolean} */
  const adjoinsGap = (child) => {
    const place = placeOf(rest, child.id);
    return place.start === start || place.end === start;
  };
  /** @type {(node: Tree) => number} */
  const middle = (node) => placeOf(tree, node.id).start + placeOf(tree, node.id).end;
  return [...survey(rest).places.values()]
    .filter(({ node }) => node.children.some(adjoinsGap))
    .map(({ node }) => placeOf(tree, node.id).node)
    .filter((node) => !(parents.size === 1 && parents.has(node)))
    .filter((node) => !(node === tree && isMerged(tree)))
    .sort((one, other) => middle(one) - middle(other));
}

/**
 * Move the selection under one of its `attachmentTargets`. Emptied phrases go.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {Tree} target
 * @returns {Edit}
 */
export function attach(tree, selection, target) {
  const nodes = selectedNodes(tree, selection);
  const rest = replace(tree, nodes, () => []);
  return { tree: insert(rest, target, selectedSpan(tree, selection).start, nodes) };
}
