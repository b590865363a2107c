/** B groups: the pieces of a broken token, which every edit treats as one word. */

import { placeOf, survey } from "./tree.js";
/** @import { Span, Tree } from "./tree.js" */

/**
 * Whether the leaf at `position` carries on the B group of the leaf before it.
 * @param {Tree} tree
 * @param {number} position
 */
export function continuesGroup(tree, position) {
  const { leaves } = survey(tree);
  const [before, leaf] = [leaves[position - 1], leaves[position]];
  return (
    before?.suffix === "B" &&
    leaf?.suffix === "B" &&
    leaf.correction === undefined &&
    placeOf(tree, before.id).parent === placeOf(tree, leaf.id).parent
  );
}

/**
 * The span, widened so that it cuts no B group.
 * @param {Tree} tree
 * @param {Span} span
 * @returns {Span}
 */
export function wholeWords(tree, { start, end }) {
  while (continuesGroup(tree, start)) start--;
  while (continuesGroup(tree, end)) end++;
  return { start, end };
}
