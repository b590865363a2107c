/** Empty elements, and the indices that tie them to phrases. */

import { selectedWord } from "./selection.js";
import { contains } from "./spans.js";
import { EMPTY_TAG, create, isEmptyElement, nodesOf, phrasesOf, placeOf, rewrite } from "./tree.js";
/** @import { Edit } from "./brackets.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Leaf, Tree } from "./tree.js" */

const INDEX = /-(\d+)$/;

/**
 * @param {string} form
 * @param {string} label of a phrase of its own, or "" for none
 */
export function emptyElement(form, label) {
  const leaf = create({ label: EMPTY_TAG, word: form });
  return label ? create({ label, children: [leaf] }) : leaf;
}

/**
 * The empty element, if nothing else is selected.
 * @param {Tree} tree
 * @param {Selection} selection
 */
export function selectedEmpty(tree, selection) {
  const leaf = selectedWord(tree, selection);
  return leaf && isEmptyElement(leaf) ? leaf : null;
}

/**
 * The index at the end of a phrase's label or of an empty element.
 * @param {Tree} node
 */
export const indexOf = (node) =>
  ((isEmptyElement(node) && node.word) || node.label).match(INDEX)?.[1];

/**
 * The phrases that an empty element can stand for: all but its own.
 * @param {Tree} tree
 * @param {Leaf} empty
 */
export const antecedents = (tree, empty) =>
  phrasesOf(tree)
    .filter((place) => !contains(placeOf(tree, empty.id), place))
    .map(({ node }) => node);

/**
 * Give an empty element the index of a phrase. A phrase without one takes the next free number.
 * @param {Tree} tree
 * @param {Leaf} empty
 * @param {Tree} phrase
 * @returns {Edit}
 */
export function coindex(tree, empty, phrase) {
  const used = nodesOf(tree).map((node) => Number(indexOf(node) ?? 0));
  const index = indexOf(phrase) ?? Math.max(...used) + 1;
  /** @type {(name: string) => string} */
  const indexed = (name) => `${name.replace(INDEX, "")}-${index}`;
  return {
    tree: rewrite(tree, (node) => {
      if (node.id === empty.id) return { ...node, word: indexed(empty.word) };
      return node.id === phrase.id ? { ...node, label: indexed(node.label) } : node;
    }),
  };
}
