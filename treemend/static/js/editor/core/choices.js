/** The few edits that the parser finds likeliest for a selection. Each is one action away. */

import { relabel, setBrackets } from "./brackets.js";
import { selectedPhrase, selectedSpan, selectedWord } from "./selection.js";
import { chainOver, sameChain, tokenSpan } from "./spans.js";
import { category } from "./tree.js";
/** @import { Advice } from "./advice.js" */
/** @import { Edit } from "./brackets.js" */
/** @import { Kind } from "./labels.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Chain } from "./spans.js" */
/** @import { Span, Tree } from "./tree.js" */

/** @typedef {{kind: Kind, labels: Chain, edit: () => Edit}} Choice */

export const OFFERED = 5;

/** @type {(chains: Chain[]) => Chain[]} */
const firstFew = (chains) =>
  chains
    .filter((chain, index) => index === chains.findIndex((other) => sameChain(chain, other)))
    .slice(0, OFFERED);

/**
 * The chains to put round some tokens, above the brackets that they have.
 * @param {Advice} advice
 * @param {Span} tokens
 * @param {Chain} present
 */
export function additions(advice, tokens, present) {
  const above = advice.chains(tokens).flatMap((chain) => {
    const extra = chain.length - present.length;
    return extra > 0 && sameChain(chain.slice(extra), present) ? [chain.slice(0, extra)] : [];
  });
  return firstFew([...above, ...advice.labels(tokens).map((label) => [label])]);
}

/**
 * The chains to take the place of the brackets that some tokens have.
 * @param {Advice} advice
 * @param {Span} tokens
 * @param {Chain} present
 */
export const replacements = (advice, tokens, present) =>
  firstFew(advice.chains(tokens).filter((chain) => !sameChain(chain, present)));

/**
 * Brackets to add round the selection.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {Advice} advice
 * @returns {Choice[]}
 */
export function bracketChoices(tree, selection, advice) {
  const span = selectedSpan(tree, selection);
  const present = chainOver(tree, span);
  return additions(advice, tokenSpan(tree, span), present).map((labels) => ({
    kind: "label",
    labels,
    edit: () => setBrackets(tree, span, [...labels, ...present]),
  }));
}

/**
 * Other labels for a phrase, other tags for a word, or brackets for a range of words.
 * @param {Tree} tree
 * @param {Selection} selection
 * @param {Advice} advice
 * @returns {Choice[]}
 */
export function choicesFor(tree, selection, advice) {
  const span = selectedSpan(tree, selection);
  const tokens = tokenSpan(tree, span);
  if (selectedPhrase(tree, selection)) {
    return replacements(advice, tokens, chainOver(tree, span)).map((labels) => ({
      kind: "label",
      labels,
      edit: () => setBrackets(tree, span, labels),
    }));
  }
  const word = selectedWord(tree, selection);
  if (!word) return bracketChoices(tree, selection, advice);
  return advice
    .tags(tokens)
    .filter((tag) => tag !== category(word.label))
    .slice(0, OFFERED)
    .map((tag) => ({ kind: "tag", labels: [tag], edit: () => relabel(tree, selection, tag) }));
}
