/** The text that a tree's marks spell. */

import { continuesGroup, wholeWords } from "./pieces.js";
import { isEmptyElement, isToken, survey } from "./tree.js";
/** @import { Conventions } from "./tokens.js" */
/** @import { Leaf, Tree } from "./tree.js" */

/**
 * How the sentence was written: whether white space follows each token, and in which language.
 * @typedef {{spaces: readonly boolean[], language: string, conventions: Conventions}} Source
 */

/**
 * A token of the corrected view.
 * @typedef {object} Word
 * @property {Leaf} leaf its leaf, or its first piece
 * @property {number} position where that is among all leaves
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
/** Marks that a language sets off with a space, although they open or close. */
const SPACED = new Map([["fr", /^[;:!?%«»$£]+$/u]]);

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
    return [{ leaf, position, form, from, to }];
  });
}

/**
 * Whether two words meet without a space: as written where nothing changed, else by typography.
 * @param {Sourced} left
 * @param {Sourced} right
 * @param {Source} source
 * @param {boolean} quoting whether a straight quotation mark is open between them
 */
function isGlued(left, right, { spaces, language, conventions }, quoting) {
  /** @type {(word: Sourced) => boolean} */
  const asWritten = ({ leaf }) => !leaf.suffix || leaf.suffix === "C";
  if (asWritten(left) && asWritten(right) && left.to === right.from) return !spaces[left.to - 1];
  const spaced = SPACED.get(language);
  if (CLOSING.test(right.form)) return !spaced?.test(right.form);
  if (OPENING.test(left.form)) return !spaced?.test(left.form);
  if (APOSTROPHE.test(right.form) || conventions.attaches(left.form, right.form)) return true;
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
    return { leaf: word.leaf, position: word.position, form: word.form, glued };
  });
}

/** @param {readonly Word[]} words */
export const spell = (words) =>
  words.map(({ form, glued }, index) => (glued || !index ? form : ` ${form}`)).join("");
