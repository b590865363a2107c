/** Spans, and the brackets over them. */

import { wholeWords } from "./pieces.js";
import { category, leavesIn, phrasesOf, placeOf, survey } from "./tree.js";
/** @import { Span, Tree } from "./tree.js" */

/**
 * The labels of the brackets over one span, top first.
 * @typedef {readonly string[]} Chain
 */

/** @type {(outer: Span, inner: Span) => boolean} */
export const contains = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;

/** @type {(one: Span, other: Span) => boolean} */
export const overlaps = (one, other) => one.start < other.end && other.start < one.end;

/** @type {(one: Span, other: Span) => boolean} */
export const crosses = (one, other) =>
  overlaps(one, other) && !contains(one, other) && !contains(other, one);

/** @type {(span: Span) => string} */
export const spanKey = ({ start, end }) => `${start} ${end}`;

/** @type {(one: Chain, other: Chain) => boolean} */
export const sameChain = (one, other) => one.join(" ") === other.join(" ");

/**
 * The highest nodes below the root that lie within a span.
 * @param {Tree} tree
 * @param {Span} span
 */
export function highestWithin(tree, span) {
  /** @type {(node: Tree) => Tree[]} */
  const within = (node) =>
    contains(span, placeOf(tree, node.id)) ? [node] : node.children.flatMap(within);
  return tree.children.flatMap(within);
}

/**
 * The phrases that cover just this span, top first.
 * @type {(tree: Tree, span: Span) => Tree[]}
 */
export const phrasesOver = (tree, { start, end }) =>
  phrasesOf(tree)
    .filter((place) => place.start === start && place.end === end)
    .map(({ node }) => node);

/** @type {(tree: Tree, span: Span) => Chain} */
export const chainOver = (tree, span) =>
  phrasesOver(tree, span).map(({ label }) => category(label));

/**
 * The writer's tokens among a span of leaves.
 * @param {Tree} tree
 * @param {Span} span
 * @returns {Span}
 */
export function tokenSpan(tree, span) {
  const leaves = leavesIn(tree, span);
  const [first, last] = [leaves[0], leaves[leaves.length - 1]];
  return { start: placeOf(tree, first.id).tokens.start, end: placeOf(tree, last.id).tokens.end };
}

/**
 * The leaves that go with some tokens: they, and the inserted leaves of the phrases within them.
 * @param {Tree} tree
 * @param {Span} span of tokens
 * @returns {Span}
 */
export function leafSpan(tree, span) {
  const inside = [...survey(tree).places.values()].filter(
    ({ tokens, parent }) => parent && tokens.start < tokens.end && contains(span, tokens),
  );
  const start = Math.min(...inside.map((place) => place.start));
  return wholeWords(tree, { start, end: Math.max(...inside.map((place) => place.end)) });
}

/**
 * A tree's brackets as the parser sees them: by their tokens, and without function tags.
 * @typedef {Map<string, Span & {chain: Chain}>} Bracketing
 */

/**
 * @param {Tree} tree
 * @returns {Bracketing}
 */
export function bracketingOf(tree) {
  /** @type {Bracketing} */
  const brackets = new Map();
  for (const { node, tokens } of phrasesOf(tree)) {
    if (tokens.start === tokens.end) continue;
    const above = brackets.get(spanKey(tokens))?.chain ?? [];
    brackets.set(spanKey(tokens), { ...tokens, chain: [...above, category(node.label)] });
  }
  return brackets;
}
