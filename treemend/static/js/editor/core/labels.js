/** The scheme's labels and tags, as the type-ahead list offers them. */

import { category, survey } from "./tree.js";
/** @import { Tree } from "./tree.js" */

/**
 * @typedef {object} Scheme
 * @property {string} language
 * @property {string} sentence_label
 * @property {Record<string, string>} labels
 * @property {Record<string, string>} tags
 * @property {Record<string, string>} function_tags
 * @property {Record<string, string>} empty_elements
 * @property {string} multiword_sign
 * @property {string[]} punctuation
 * @property {import("./spelling.js").Conventions} tokenising
 */

/** @typedef {"label" | "tag"} Kind */
/** @typedef {{value: string, meaning: string}} Choice */

/** @type {(meanings: Record<string, string>) => Choice[]} */
export const choicesOf = (meanings) =>
  Object.entries(meanings).map(([value, meaning]) => ({ value, meaning }));

/**
 * @param {Scheme} scheme
 * @param {Kind} kind
 */
function categories({ labels, tags, multiword_sign: sign }, kind) {
  if (kind === "tag") return choicesOf(tags);
  const multiwords = (sign ? choicesOf(tags) : []).map(({ value, meaning }) => ({
    value: value + sign,
    meaning: `multiword ${meaning}`,
  }));
  return [...choicesOf(labels), ...multiwords];
}

/**
 * The choices that fit the query: the one that it names, those that it begins, those it describes.
 * @param {Choice[]} choices
 * @param {string} typed
 */
export function matching(choices, typed) {
  const query = typed.trim().toLowerCase();
  const ranks = [
    choices.filter(({ value }) => value.toLowerCase() === query),
    choices.filter(({ value }) => value.toLowerCase().startsWith(query)),
    choices.filter(({ meaning }) => ` ${meaning.toLowerCase()}`.includes(` ${query}`)),
  ];
  return [...new Set(ranks.flat())];
}

/**
 * What the annotator may mean by `query`, best first. After a hyphen come function tags and
 * indices: `np-s` offers NP-SBJ and NP-SEZ.
 * @param {Scheme} scheme
 * @param {Kind} kind
 * @param {string} query
 * @param {readonly string[]} likeliest labels to put first, among those that fit equally well
 * @returns {Choice[]}
 */
export function suggest(scheme, kind, query, likeliest = []) {
  const typed = query.trim().toLowerCase();
  const [, stem, joint, last] = typed.match(/^([^-].*)([-=])([^-=]*)$/) ?? [];
  const base =
    stem && suggest(scheme, kind, stem).find(({ value }) => value.toLowerCase() === stem);
  /** @type {(choice: Choice) => number} */
  const rank = ({ value }) => likeliest.indexOf(value) + 1 || likeliest.length + 1;
  if (!base)
    return matching(
      categories(scheme, kind).sort((one, other) => rank(one) - rank(other)),
      typed,
    );
  const endings = /^\d+$/.test(last)
    ? [{ value: last, meaning: `index ${last}` }]
    : matching(choicesOf(scheme.function_tags), last);
  return endings.map(({ value, meaning }) => ({
    value: base.value + joint + value,
    meaning: `${base.meaning}; ${meaning}`,
  }));
}

/**
 * The list before anything is typed: the present value, then the others.
 * @param {(query: string) => Choice[]} offer
 * @param {string} present
 */
export const opening = (offer, present) => [
  ...offer(present).filter(({ value }) => value === present),
  ...offer("").filter(({ value }) => value !== present),
];

/**
 * What a label or tag means, or "" if the scheme does not have it.
 * @param {Scheme} scheme
 * @param {Kind} kind
 * @param {string} label
 */
export const meaningOf = (scheme, kind, label) =>
  suggest(scheme, kind, label).find(({ value }) => value === label)?.meaning ?? "";

/**
 * The label with a function tag added before any index, or without it if it has it.
 * @param {string} label
 * @param {string} functionTag
 */
export function toggleFunctionTag(label, functionTag) {
  const [, name = label, index = ""] = label.match(/^(.+?)((?:[-=]\d+)*)$/) ?? [];
  const tags = name.slice(category(name).length).split("-").slice(1);
  const others = tags.filter((tag) => tag !== functionTag);
  const toggled = others.length < tags.length ? others : [...tags, functionTag];
  return [category(name), ...toggled].join("-") + index;
}

/**
 * A likely tag for a missing token: that of the same word in the sentence, or a punctuation tag.
 * @param {Scheme} scheme
 * @param {Tree} tree
 * @param {string} word
 */
export function guessTag({ punctuation }, tree, word) {
  const twin = survey(tree).leaves.find((leaf) => leaf.word.toLowerCase() === word.toLowerCase());
  if (twin) return twin.label;
  if (!/^\p{P}+$/u.test(word)) return "";
  if (punctuation.length === 1) return punctuation[0];
  return punctuation.find((tag) => tag === word.replace(/^[!?]+$/, ".")) ?? "";
}
