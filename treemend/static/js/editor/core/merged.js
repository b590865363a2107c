/** The M mark, which sits only on the root's single child phrase. */

import { create, isLeaf, rewrite } from "./tree.js";
/** @import { Tree } from "./tree.js" */

/**
 * The root's child, if that is a single phrase.
 * @param {Tree} tree
 * @returns {Tree | null}
 */
export const topPhrase = ({ children }) =>
  children.length === 1 && !isLeaf(children[0]) ? children[0] : null;

/** @param {Tree} tree */
export const isMerged = (tree) => topPhrase(tree)?.suffix === "M";

/** @param {Tree} tree */
export const clearMerged = (tree) =>
  rewrite(tree, (node) => (node.suffix === "M" ? { ...node, suffix: undefined } : node));

/**
 * Put M on the top phrase. Without one, a new phrase labelled `label` gathers the root's children.
 * @param {Tree} tree
 * @param {string} label
 * @returns {Tree}
 */
export function markMerged(tree, label) {
  const cleared = clearMerged(tree);
  const top = topPhrase(cleared) ?? create({ label, children: cleared.children });
  return { ...cleared, children: [{ ...top, suffix: "M" }] };
}

/**
 * The edited tree, with M on its top phrase if the tree had M before the edit.
 * @param {Tree} before
 * @param {Tree} edited
 */
export const keepMerged = (before, edited) =>
  isMerged(before) ? markMerged(edited, before.children[0].label) : edited;
