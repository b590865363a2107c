/** Compares the words that the marks spell with the text that the annotator typed. */

import { spell } from "./spelling.js";
import { LETTER } from "./tokens.js";
/** @import { Word } from "./spelling.js" */
/** @import { Conventions, Token } from "./tokens.js" */
/** @import { Span } from "./tree.js" */

/**
 * A stretch where the marks have `words` and the text has `typed`. Either may be empty. The span
 * holds the leaves between the agreeing words on both sides.
 * @typedef {Span & {words: Word[], typed: string, tokens: Token[]}} Difference
 */

/**
 * @typedef {object} Alignment
 * @property {readonly Word[]} words what the marks spell
 * @property {string} text
 * @property {Token[]} tokens the text's
 * @property {number[]} offsets where each word stands in the text, or -1
 */

/** @typedef {Alignment & {differences: Difference[]}} Comparison */

const WORD_PART = new RegExp(`${LETTER}|['’-]`, "u");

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
 * A match may start or end inside a typed word only if its glued neighbour goes on from there.
 * A changed word's beginning counts a little less, and keeps its neighbours from matching far away.
 * @param {readonly Word[]} words
 * @param {string} text
 * @param {readonly Token[]} tokens
 */
function locate(words, text, tokens) {
  const edges = new Set(tokens.map(({ to }) => to));
  /** @type {(offset: number) => boolean} */
  const insideWord = (offset) =>
    !edges.has(offset) && [offset - 1, offset].every((at) => WORD_PART.test(text.charAt(at)));
  /** Whether the text can pass from the word before `index` to that word at `offset`. */
  const meet = (/** @type {number} */ index, /** @type {number} */ offset) => {
    if (!insideWord(offset)) return true;
    if (!index || !words[index]?.glued) return false;
    const seam = words[index - 1].form.slice(-1) + words[index].form[0];
    return sharedStart(seam, text, offset - 1) === seam.length;
  };
  /** @type {(index: number, offset: number) => boolean} */
  const fits = (index, offset) =>
    text.startsWith(words[index].form, offset) &&
    meet(index, offset) &&
    meet(index + 1, offset + words[index].form.length);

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
 * The typed tokens between two words that stand in the text. An index past either end of the
 * words means that end of the text.
 * @param {Alignment} alignment
 * @param {number} left
 * @param {number} right
 * @returns {Token[]}
 */
export function tokensBetween({ words, text, tokens, offsets }, left, right) {
  const start = left < 0 ? 0 : offsets[left] + words[left].form.length;
  const end = offsets[right] ?? text.length;
  return tokens.flatMap((token) => {
    const [from, to] = [Math.max(token.from, start), Math.min(token.to, end)];
    return from < to ? [{ form: text.slice(from, to), from, to }] : [];
  });
}

/**
 * Finds where the text departs from the words, spacing that joins or splits words included.
 * @param {readonly Word[]} words
 * @param {string} text
 * @param {Conventions} conventions
 * @returns {Comparison}
 */
export function compare(words, text, conventions) {
  const cut = conventions.cut(text);
  const alignment = { words, text, tokens: cut, offsets: locate(words, text, cut) };
  /** @type {Difference[]} */
  const differences = [];
  let left = -1;
  [...alignment.offsets, text.length].forEach((offset, right) => {
    if (offset < 0) return;
    const tokens = tokensBetween(alignment, left, right);
    const typed = tokens.length ? text.slice(tokens[0].from, tokens[tokens.length - 1].to) : "";
    if (left + 1 < right || unspaced(typed)) {
      const start = left < 0 ? 0 : words[left].position + 1;
      const end = words[right]?.position ?? Infinity;
      differences.push({ start, end, words: words.slice(left + 1, right), typed, tokens });
    }
    left = right;
  });
  return { ...alignment, differences };
}

/**
 * The text once the marks spell `after`. It follows them only if it was in step with them, so
 * typing that is still to be marked stays. Untouched words keep their spacing.
 * @param {Comparison} comparison
 * @param {readonly Word[]} after
 */
export function followMarks({ words: before, text, offsets, differences }, after) {
  if (spell(before) === spell(after) || differences.length) return text;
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
