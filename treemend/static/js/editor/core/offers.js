/** The forms that marks offer, taken from the text that the annotator typed. */

import { tokensBetween } from "./comparison.js";
/** @import { Comparison } from "./comparison.js" */
/** @import { Token } from "./tokens.js" */
/** @import { Span } from "./tree.js" */

/** The most tokens that one written word is taken to stand for. */
const LONGEST_RUN = 6;

/** @type {(word: string) => string[]} */
const bareCharacters = (word) => [...word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "")];

/** @type {(parts: readonly {form: string}[]) => string} */
const joined = (parts) => parts.map(({ form }) => form).join("");

/**
 * The share of characters that two words have in common, whatever their case, accents and order.
 * @param {string} one
 * @param {string} other
 */
function likeness(one, other) {
  const [wanted, left] = [bareCharacters(one), bareCharacters(other)];
  const longer = Math.max(wanted.length, left.length, 1);
  const shared = wanted.filter((character) => {
    const index = left.indexOf(character);
    return index >= 0 && left.splice(index, 1);
  });
  return shared.length / longer;
}

/**
 * The runs of neighbouring tokens, with the one most like `written` first.
 * @param {readonly Token[]} tokens
 * @param {string} written
 */
function runsLike(tokens, written) {
  return tokens
    .flatMap((_, start) => {
      const longest = tokens.slice(start, start + LONGEST_RUN);
      return longest.map((_, last) => longest.slice(0, last + 1));
    })
    .map((run) => ({ run, score: likeness(joined(run), written) }))
    .sort((one, other) => other.score - one.score)
    .map(({ run }) => run);
}

/**
 * The words and the typed tokens between the agreeing words on both sides of `span`. There are
 * none if the text changes nothing in the span.
 * @param {Comparison} comparison
 * @param {Span} span
 */
function around(comparison, span) {
  const { words, offsets, differences } = comparison;
  if (!differences.some(({ start, end }) => start < span.end && span.start < end)) {
    return { words: [], tokens: [] };
  }
  const left = words.findLastIndex(({ position }, at) => position < span.start && offsets[at] >= 0);
  const found = words.findIndex(({ position }, at) => position >= span.end && offsets[at] >= 0);
  const right = found < 0 ? words.length : found;
  return { words: words.slice(left + 1, right), tokens: tokensBetween(comparison, left, right) };
}

/**
 * The token typed in place of the leaves in `span`, if any. Of several, it is the first.
 * @param {Comparison} comparison
 * @param {Span} span
 * @returns {string | undefined}
 */
export function typedInstead(comparison, span) {
  const { words, tokens } = around(comparison, span);
  const chosen = words.filter(({ position }) => span.start <= position && position < span.end);
  if (chosen.length === 1 && tokens.length === words.length) {
    return tokens[words.indexOf(chosen[0])].form;
  }
  return runsLike(tokens, joined(chosen))[0]?.[0].form;
}

/**
 * The stretch without spaces that was typed for all the `pieces` in `span`, if any.
 * @param {Comparison} comparison
 * @param {Span} span
 * @param {readonly string[]} pieces
 * @returns {string | undefined}
 */
export function typedWhole(comparison, span, pieces) {
  const written = pieces.join("");
  return runsLike(around(comparison, span).tokens, written)
    .filter((run) => run.every(({ from }, index) => !index || from === run[index - 1].to))
    .map(joined)
    .find((form) => pieces.every((piece) => likeness(form, piece) < likeness(form, written)));
}

/**
 * The token that the annotator added in front of the leaf at `position`, if any. Of several, it is
 * the one next to the selection, which lies on the other `side`.
 * @param {Comparison} comparison
 * @param {number} position
 * @param {import("./marks.js").Side} side
 * @returns {string | undefined}
 */
export function typedBetween({ differences }, position, side) {
  const difference = differences.find(({ start, end }) => start <= position && position <= end);
  if (!difference) return undefined;
  const { words, tokens } = difference;
  const spare = tokens.length - words.length;
  const passed = words.filter((word) => word.position < position).length;
  return spare > 0 ? tokens[passed + (side === "before" ? spare - 1 : 0)].form : undefined;
}
