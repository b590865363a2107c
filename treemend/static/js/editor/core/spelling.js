/** The text that a tree's marks spell. */

import { continuesGroup, wholeWords } from "./pieces.js";
import { isEmptyElement, isToken, survey } from "./tree.js";
/** @import { Leaf, Tree } from "./tree.js" */

/**
 * The part of the scheme's `tokenising` table that decides spacing. See docs/tokenising.md.
 * @typedef {{clitics?: string[], elisions?: string[], spaced?: string[]}} Conventions
 */

/**
 * How the sentence was written: whether white space follows each token, and by which conventions.
 * @typedef {{spaces: readonly boolean[], conventions: Conventions}} Source
 */

/**
 * A token of the corrected view.
 * @typedef {object} Word
 * @property {Leaf} leaf its leaf, or its first piece
 * @property {string} form
 * @property {boolean} glued whether it follows the word before it without a space
 */

/**
 * A word, with the span of source tokens that it stands for.
 * @typedef {Omit<Word, "glued"> & {from: number, to: number}} Sourced
 */

const APOSTROPHE = /^['’]$/u;
const CLOSING = /^[.,…;:!?%)\]}”»]+$/u;
const OPENING = /^[([{“«$£]$/u;
const LINKING = /^[-/]$/u;

/** @type {(entries: string[] | undefined, form: string) => boolean} */
const lists = (entries = [], form) => entries.includes(form.toLowerCase().replaceAll("’", "'"));

/**
 * @param {Tree} tree
 * @returns {Sourced[]}
 */
function sourcedWords(tree) {
  let seen = 0;
  return survey(tree).leaves.flatMap((leaf, position) => {
    const from = isToken(leaf) ? seen++ : seen;
    if (leaf.suffix === "X" || isEmptyElement(leaf) || continuesGroup(tree, position)) return [];
    const pieces = wholeWords(tree, { start: position, end: position + 1 }).end - position;
    const to = isToken(leaf) ? from + pieces : from;
    // A token may hold a no-break space, which the sentence's text has as a plain one.
    const form = (leaf.correction ?? leaf.word).replace(/\p{White_Space}+/gu, " ");
    return [{ leaf, form, from, to }];
  });
}

/**
 * Whether two words meet without a space: as written where nothing changed, else by typography.
 * @param {Sourced} left
 * @param {Sourced} right
 * @param {Source} source
 * @param {boolean} quoting whether a straight quotation mark is open between them
 */
function isGlued(left, right, { spaces, conventions }, quoting) {
  /** @type {(word: Sourced) => boolean} */
  const asWritten = ({ leaf }) => !leaf.suffix || leaf.suffix === "C";
  if (asWritten(left) && asWritten(right) && left.to === right.from) return !spaces[left.to - 1];
  const { spaced, clitics, elisions } = conventions;
  if (CLOSING.test(right.form)) return !lists(spaced, right.form[0]);
  if (OPENING.test(left.form)) return !lists(spaced, left.form);
  if (APOSTROPHE.test(right.form)) return true;
  if (lists(elisions, left.form) || lists(clitics, right.form)) return true;
  if (quoting && (left.form === '"' || right.form === '"')) return true;
  if (LINKING.test(left.form)) return left.leaf.suffix === "D" || !spaces[left.to - 1];
  if (LINKING.test(right.form)) return right.leaf.suffix === "D" || !spaces[right.from - 1];
  return false;
}

/**
 * The tokens of the corrected view.
 * @param {Tree} tree
 * @param {Source} source
 * @returns {Word[]}
 */
export function correctedWords(tree, source) {
  let quoting = false;
  return sourcedWords(tree).map((word, index, words) => {
    const glued = index === 0 || isGlued(words[index - 1], word, source, quoting);
    if (word.form === '"') quoting = !quoting;
    return { leaf: word.leaf, form: word.form, glued };
  });
}

/**
 * The words of some leaves in quotation marks, without the middle if they are many.
 * @param {readonly {word: string}[]} leaves
 */
export function quoted(leaves) {
  const words = leaves.map(({ word }) => word);
  return `“${(words.length > 6 ? words.toSpliced(3, words.length - 5, "…") : words).join(" ")}”`;
}
