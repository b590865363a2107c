/** A tree taken apart by the writer's tokens, so that parts of rival trees can be combined. */

import { spanKey } from "./spans.js";
import { isLeaf, survey, toJson } from "./tree.js";
/** @import { Span, Suffix, Tree, TreeJson } from "./tree.js" */

/** @typedef {Span & {chain: {label: string, suffix?: Suffix}[]}} Bracket */
/**
 * A node without tokens: a missing word, an empty element, or a phrase of them. Its host is the
 * `rank`th phrase, from below, of those that `edge` at its gap. With no edge it lies between two.
 * @typedef {{node: TreeJson, edge: "start" | "end" | null, rank: number}} Insert
 */
/**
 * @typedef {object} Outline
 * @property {TreeJson[]} words
 * @property {Map<string, Bracket>} brackets by `spanKey`
 * @property {Insert[][]} gaps what stands before each word, and after the last
 */

/**
 * @param {Tree} tree
 * @returns {Outline}
 */
export function outlineOf(tree) {
  const places = [...survey(tree).places.values()];
  const filled = places.filter(({ parent, tokens }) => parent && tokens.start < tokens.end);
  const phrases = filled.filter(({ node }) => !isLeaf(node));
  const words = filled.filter(({ node }) => isLeaf(node)).map(({ node }) => toJson(node));
  /** @type {Outline["brackets"]} */
  const brackets = new Map();
  for (const { node, tokens } of phrases) {
    const above = brackets.get(spanKey(tokens))?.chain ?? [];
    const link = { label: node.label, ...(node.suffix && { suffix: node.suffix }) };
    brackets.set(spanKey(tokens), { ...tokens, chain: [...above, link] });
  }
  /** @type {Insert[][]} */
  const gaps = Array.from({ length: words.length + 1 }, () => []);
  for (const { node, parent, tokens } of places) {
    const host = phrases.find((place) => place.node === parent);
    if (tokens.start < tokens.end || !(host || parent === tree)) continue;
    const gap = tokens.start;
    const edge = host?.tokens.start === gap ? "start" : host?.tokens.end === gap ? "end" : null;
    const hosts = phrases.filter((place) => edge && place.tokens[edge] === gap).reverse();
    gaps[gap].push({ node: toJson(node), edge, rank: host && edge ? hosts.indexOf(host) : 0 });
  }
  return { words, brackets, gaps };
}

/**
 * The inverse of `outlineOf`. The brackets must not cross.
 * @param {Outline} outline
 * @returns {TreeJson}
 */
export function assemble({ words, brackets, gaps }) {
  /** @typedef {{node: TreeJson, end: number}} Open */
  const root = { label: "ROOT", children: [] };
  /** @type {Open[]} */
  const open = [{ node: root, end: Infinity }];
  /** @type {(node: TreeJson) => unknown} */
  const add = (node) => open[open.length - 1].node.children?.push(node);
  const widestFirst = [...brackets.values()].sort((one, other) => other.end - one.end);
  gaps.forEach((inserts, gap) => {
    const starting = widestFirst
      .filter(({ start }) => start === gap)
      .flatMap(({ chain, end }) => chain.map((link) => ({ node: { ...link, children: [] }, end })));
    const ending = open.filter(({ end }) => end === gap).length;
    // The brackets at this gap close and open one by one, and each insert has its turn among them.
    /** @type {(insert: Insert) => number} */
    const turn = ({ edge, rank }) => {
      if (edge === "end" && ending) return Math.min(rank, ending - 1);
      if (edge === "start" && starting.length) return ending + Math.max(1, starting.length - rank);
      return ending;
    };
    const waiting = [...inserts];
    for (let step = 0; step <= ending + starting.length; step++) {
      while (waiting.length && turn(waiting[0]) <= step) add(waiting.splice(0, 1)[0].node);
      const next = starting[step - ending];
      if (step < ending) open.pop();
      else if (next) {
        add(next.node);
        open.push(next);
      }
    }
    if (gap < words.length) add(words[gap]);
  });
  return root;
}
