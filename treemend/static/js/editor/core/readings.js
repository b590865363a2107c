/** The parser's close second readings, as local changes that leave the annotator's work alone. */

import { setBrackets } from "./brackets.js";
import { crosses, leafSpan, sameChain, spanKey } from "./spans.js";
import { quoted } from "./spelling.js";
import { leavesIn, phrasesOf, survey, tokensOf } from "./tree.js";
/** @import { Advice } from "./advice.js" */
/** @import { Edit } from "./brackets.js" */
/** @import { Bracketing, Chain } from "./spans.js" */
/** @import { Span, Tree } from "./tree.js" */

/**
 * The spans of tokens whose brackets a reading changes. Deletions come first.
 * @typedef {(Span & {from: Chain, to: Chain})[]} Reading
 */

const OFFERED = 3;
/** A reading is close if it has this share of the best one's probability. */
const CLOSE = 0.05;

/**
 * @param {Bracketing} before
 * @param {Bracketing} after
 * @returns {Reading}
 */
const changes = (before, after) =>
  [...new Map([...before, ...after])]
    .map(([key, { start, end }]) => ({
      start,
      end,
      from: before.get(key)?.chain ?? [],
      to: after.get(key)?.chain ?? [],
    }))
    .filter(({ from, to }) => !sameChain(from, to))
    .sort((one, other) => one.to.length - other.to.length);

/**
 * How each close reading differs from the best, and the best from the starting tree.
 * @param {Advice} advice
 * @param {Bracketing} start
 */
export function closeReadings({ readings }, start) {
  const [best] = readings;
  return readings
    .filter(({ p }) => p >= CLOSE * best.p)
    .map(({ brackets }, rank) => changes(rank ? best.brackets : start, brackets))
    .filter((reading) => reading.length);
}

/**
 * The first few readings that find the brackets as they expect, and cross none that would stay.
 * @param {readonly Reading[]} readings
 * @param {Bracketing} present
 */
export function openReadings(readings, present) {
  /** @type {(reading: Reading) => boolean} */
  const fits = (reading) => {
    const changed = new Set(reading.map(spanKey));
    return reading.every(
      (change) =>
        sameChain(present.get(spanKey(change))?.chain ?? [], change.from) &&
        [...present].every(([key, span]) => changed.has(key) || !crosses(span, change)),
    );
  };
  return readings.filter(fits).slice(0, OFFERED);
}

/**
 * @param {Tree} tree
 * @param {Reading} reading
 * @returns {Edit}
 */
export const takeReading = (tree, reading) =>
  reading.reduce((edit, change) => setBrackets(edit.tree, leafSpan(edit.tree, change), change.to), {
    tree,
  });

/**
 * A reading in a few words: as an attachment if it is one, else by its first new or lost bracket.
 * @param {Tree} tree
 * @param {Reading} reading
 */
export function describeReading(tree, reading) {
  const { places } = survey(takeReading(tree, reading).tree);
  const moved = phrasesOf(tree).findLast(({ node, parent, tokens }) => {
    const host = places.get(node.id)?.parent;
    const atEdge = reading.every(({ end }) => end === tokens.end || end === tokens.start);
    return atEdge && host && host.label !== parent?.label;
  });
  if (moved && reading.some(({ from, to }) => !from.length || !to.length)) {
    const host = places.get(moved.node.id)?.parent;
    return `${moved.node.label} ${quoted(leavesIn(tree, moved))} under ${host?.label}`;
  }
  const { start, end, from, to } = reading.find((change) => change.to.length) ?? reading[0];
  const words = quoted(tokensOf(tree).slice(start, end));
  return to.length ? `${words} as ${to.join(" › ")}` : `no ${from.join(" › ")} over ${words}`;
}
