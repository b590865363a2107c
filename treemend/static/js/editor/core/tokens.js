/** Cuts typed text roughly as the tokeniser would, by the lists in the scheme. */

/**
 * The part of the scheme's `tokenising` table that the editor uses. See docs/tokenising.md.
 * @typedef {object} Tokenising
 * @property {string[]} [clitics]
 * @property {string[]} [elisions]
 * @property {string[]} [whole]
 * @property {string[]} [hyphen_prefixes]
 * @property {boolean} [split_hyphens]
 */

/** @typedef {{form: string, from: number, to: number}} Token */

export const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
const WORD_END = `(?!-?${LETTER})`;
/** A link, an address or a file name keeps its hyphens. */
const DOTTED = String.raw`${LETTER}(?:${LETTER}|-)*(?:[.@]|://)(?=${LETTER})\S*${LETTER}`;

/**
 * A pattern for any of the entries, the longest first, with either apostrophe.
 * @param {readonly string[]} entries
 */
function anyOf(entries = []) {
  const patterns = entries
    .toSorted((one, other) => other.length - one.length)
    .map((entry) => entry.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("'", "['’]"));
  return `(?:${patterns.join("|") || "(?!)"})`;
}

export class Conventions {
  #clitic;
  #elision;
  #token;

  /** @param {Tokenising} tokenising */
  constructor({ clitics, elisions, whole, hyphen_prefixes, split_hyphens }) {
    const [clitic, elision] = [anyOf(clitics), anyOf(elisions)];
    const ending = `${clitic}(?=${clitic}{0,2}${WORD_END})`;
    const inner = String.raw`[^\s\p{L}\p{N}\p{M}${split_hyphens ? "-" : ""}]`;
    const prefixes = `(?:${anyOf(hyphen_prefixes)}-)*`;
    const word = `${prefixes}${LETTER}(?:(?!${ending})${inner}*${LETTER})*`;
    const tokens = [anyOf(whole) + WORD_END, elision, ending, DOTTED, word, "\\.{2,}", "\\S"];
    this.#clitic = new RegExp(`^${clitic}$`, "iu");
    this.#elision = new RegExp(`^${elision}$`, "iu");
    this.#token = new RegExp(tokens.join("|"), "giu");
  }

  /**
   * Whether a clitic or an elision makes two tokens one written word.
   * @param {string} left
   * @param {string} right
   */
  attaches(left, right) {
    return this.#elision.test(left) || this.#clitic.test(right);
  }

  /**
   * @param {string} text
   * @returns {Token[]}
   */
  cut(text) {
    return [...text.matchAll(this.#token)].map(({ 0: form, index: from }) => ({
      form,
      from,
      to: from + form.length,
    }));
  }
}
