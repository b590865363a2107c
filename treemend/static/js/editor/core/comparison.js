/** Compares the words that the marks spell with the text that the annotator typed. */

import { spell } from "./spelling.js";
/** @import { Word } from "./spelling.js" */
/** @import { Span } from "./tree.js" */

/**
 * A stretch where the marks have `words` and the text has `typed`. Either may be empty. The span
 * holds the leaves between the agreeing words on both sides.
 * @typedef {Span & {words: Word[], typed: string}} Difference
 */

const LETTER = /[\p{L}\p{N}\p{M}]/u;
/** A word with its inner punctuation, a clitic, or any other character. */
const TYPED_TOKEN = /['’]?[\p{L}\p{N}](?:\S*[\p{L}\p{N}\p{M}])?\p{M}*|\.{2,}|\S/gu;

/** @param {string} text */
const unspaced = (text) => text.replace(/\p{White_Space}/gu, "");

/**
 * Whether the words spell the text, white space aside.
 * @param {readonly Word[]} words
 * @param {string} text
 */
export const spellsText = (words, text) => unspaced(spell(words)) === unspaced(text);

/**
 * How many of a word's first characters the text has at `offset`, in either case.
 * @param {string} word
 * @param {string} text
 * @param {number} offset
 */
function sharedStart(word, text, offset) {
  let length = 0;
  while (
    length < word.length &&
    word[length].toLowerCase() === text[offset + length]?.toLowerCase()
  ) {
    length++;
  }
  return length;
}

/**
 * Where each word stands in the text, or -1, so that as many characters as possible are matched.
 * A match may start or end amid letters only where the word is glued to its neighbour. A changed
 * word's beginning counts a little less, and keeps its neighbours from matching far away.
 * @param {readonly Word[]} words
 * @param {string} text
 */
function locate(words, text) {
  /** @type {(offset: number) => boolean} */
  const amidLetters = (offset) =>
    LETTER.test(text.charAt(offset - 1)) && LETTER.test(text.charAt(offset));
  /** @type {(index: number, offset: number) => boolean} */
  const fits = (index, offset) =>
    text.startsWith(words[index].form, offset) &&
    (!amidLetters(offset) || (index > 0 && words[index].glued)) &&
    (!amidLetters(offset + words[index].form.length) || Boolean(words[index + 1]?.glued));

  // best[i][o]: the highest score that the words from i on can get from offset o on.
  const best = Array.from({ length: words.length + 1 }, () => new Uint32Array(text.length + 1));
  /** @type {(index: number, offset: number) => {length: number, exact: boolean, score: number}} */
  const match = (index, offset) => {
    const length = sharedStart(words[index].form, text, offset);
    const exact = length > 0 && fits(index, offset);
    const score = length ? 2 * length - (exact ? 0 : 1) + best[index + 1][offset + length] : -1;
    return { length, exact, score };
  };
  for (let index = words.length - 1; index >= 0; index--) {
    for (let offset = text.length - 1; offset >= 0; offset--) {
      const skipping = Math.max(best[index + 1][offset], best[index][offset + 1]);
      best[index][offset] = Math.max(skipping, match(index, offset).score);
    }
  }

  // Matching early leaves the second of a repeated word over, as the guidelines do.
  let cursor = 0;
  return words.map((_, index) => {
    for (let offset = cursor; offset < text.length; offset++) {
      const { length, exact, score } = match(index, offset);
      if (score !== best[index][cursor]) continue;
      cursor = offset + length;
      return exact ? offset : -1;
    }
    return -1;
  });
}

/**
 * Where the text departs from the words, spacing that joins or splits words included.
 * @param {readonly Word[]} words
 * @param {string} text
 * @returns {Difference[]}
 */
export function differences(words, text) {
  /** @type {Difference[]} */
  const found = [];
  let [next, cursor] = [0, 0];
  [...locate(words, text), text.length].forEach((offset, index) => {
    if (offset < 0) return;
    const typed = text.slice(cursor, offset).trim();
    if (next < index || unspaced(typed)) {
      const start = next ? words[next - 1].position + 1 : 0;
      const end = words[index]?.position ?? Infinity;
      found.push({ start, end, words: words.slice(next, index), typed });
    }
    next = index + 1;
    cursor = offset + (words[index]?.form.length ?? 0);
  });
  return found;
}

/**
 * The text after the marks change from `before` to `after`. It follows them only if it was in
 * step with them, so typing that is still to be marked stays. Untouched words keep their spacing.
 * @param {string} text
 * @param {readonly Word[]} before
 * @param {readonly Word[]} after
 */
export function followMarks(text, before, after) {
  if (spell(before) === spell(after) || differences(before, text).length) return text;
  const offsets = locate(before, text);
  /** @type {(one?: Word, other?: Word) => boolean} */
  const same = (one, other) => one?.leaf.id === other?.leaf.id && one?.form === other?.form;
  const parts = after.map((word, index) => {
    if (!index) return word.form;
    const was = before.findIndex((old) => same(old, word));
    if (!same(before[was - 1], after[index - 1])) return (word.glued ? "" : " ") + word.form;
    return text.slice(offsets[was - 1] + before[was - 1].form.length, offsets[was]) + word.form;
  });
  return parts.join("");
}

/** @type {(difference: Difference) => string[]} */
const typedTokens = ({ typed }) => typed.match(TYPED_TOKEN) ?? [];

/**
 * The share of characters that two words have in common, whatever their case and order.
 * @param {string} one
 * @param {string} other
 */
function likeness(one, other) {
  const characters = new Set(other.toLowerCase());
  const shared = [...one.toLowerCase()].filter((character) => characters.has(character));
  return shared.length / Math.max(one.length, other.length);
}

/**
 * The token that the annotator typed in place of the leaves in `span`, if any.
 * @param {readonly Difference[]} found
 * @param {Span} span
 * @returns {string | undefined}
 */
export function typedInstead(found, span) {
  const difference = found.find(({ start, end }) => start < span.end && span.start < end);
  if (!difference) return undefined;
  const tokens = typedTokens(difference);
  const words = difference.words.filter(
    ({ position }) => span.start <= position && position < span.end,
  );
  if (words.length === 1 && tokens.length === difference.words.length) {
    return tokens[difference.words.indexOf(words[0])];
  }
  const written = words.map(({ form }) => form).join("");
  return tokens.sort((one, other) => likeness(other, written) - likeness(one, written))[0];
}

/**
 * The token that the annotator added in front of the leaf at `position`, if any. Of several, it is
 * the one next to the selection, which lies on the other `side`.
 * @param {readonly Difference[]} found
 * @param {number} position
 * @param {import("./marks.js").Side} side
 * @returns {string | undefined}
 */
export function typedBetween(found, position, side) {
  const difference = found.find(({ start, end }) => start <= position && position <= end);
  if (!difference) return undefined;
  const tokens = typedTokens(difference);
  const spare = tokens.length - difference.words.length;
  const passed = difference.words.filter((word) => word.position < position).length;
  return spare > 0 ? tokens[passed + (side === "before" ? spare - 1 : 0)] : undefined;
}
