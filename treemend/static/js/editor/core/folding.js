/** Folded phrases, which are drawn as a triangle over a few of their words. */

import { contains } from "./spans.js";
import { isLeaf, leavesIn, phrasesOf, placeOf } from "./tree.js";
/** @import { Span, Tree } from "./tree.js" */

/** A phrase is worth folding if it has this many words. */
const WORTH_FOLDING = 4;

/**
 * Whether a node is the stand-in for a folded phrase's words. Its id is the phrase's, negated.
 * @param {Tree} node
 */
export const isStandIn = (node) => node.id < 0;

/**
 * The folded phrases that are not above any of the `revealed` nodes.
 * @param {Tree} tree
 * @param {ReadonlySet<number>} folded
 * @param {readonly number[]} revealed
 */
export function stillFolded(tree, folded, revealed) {
  const closed = new Set(folded);
  for (const id of revealed) {
    for (let node = placeOf(tree, id).parent; node; node = placeOf(tree, node.id).parent) {
      closed.delete(node.id);
    }
  }
  return closed;
}

/**
 * The tree as it is drawn.
 * @param {Tree} tree
 * @param {ReadonlySet<number>} folded
 */
export function withFolds(tree, folded) {
  /** @type {(node: Tree) => Tree} */
  const visit = (node) => {
    if (isLeaf(node)) return node;
    if (!folded.has(node.id)) return { ...node, children: node.children.map(visit) };
    const words = leavesIn(tree, placeOf(tree, node.id)).map(({ word }) => word);
    const word = (words.length > 2 ? [words[0], "…", words.at(-1)] : words).join(" ");
    return { ...node, children: [{ id: -node.id, label: "", word, children: [] }] };
  };
  return folded.size ? visit(tree) : tree;
}

/**
 * The long phrases that have nothing to do with a span.
 * @param {Tree} tree
 * @param {Span} span
 */
export const phrasesAround = (tree, span) =>
  phrasesOf(tree)
    .filter((place) => place.end - place.start >= WORTH_FOLDING)
    .filter((place) => !contains(place, span) && !contains(span, place))
    .map(({ node }) => node.id);
