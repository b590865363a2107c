/** What the parser thinks of a sentence. Spans count the writer's own tokens. */

import { bracketingOf, spanKey } from "./spans.js";
import { category, isLeaf, isToken, survey, tokensOf } from "./tree.js";
/** @import { Bracketing, Chain } from "./spans.js" */
/** @import { Place, Span, Tree } from "./tree.js" */

/**
 * @typedef {object} AdviceJson
 * @property {[start: number, end: number, chains: [Chain, number][]][]} spans
 * @property {[tag: string, p: number][][]} tags
 * @property {{brackets: [start: number, end: number, chain: Chain][], p: number}[]} readings
 */

/** A bracket or a tag is doubtful if it is less likely than this. */
const SURE = 0.75;

export class Advice {
  #spans;
  #tags;
  /** The sentence's labels, commonest first. @type {Chain[]} */
  #usual;

  /** @param {AdviceJson} json */
  constructor({ spans, tags, readings } = { spans: [], tags: [], readings: [] }) {
    this.#spans = new Map(spans.map(([start, end, chains]) => [spanKey({ start, end }), chains]));
    this.#tags = tags;
    const best = spans
      .flatMap(([, , chains]) => chains.slice(0, 1))
      .filter(([, p]) => p > 1 - SURE);
    const names = best.map(([chain]) => chain[0]);
    /** @type {(name: string) => number} */
    const count = (name) => names.filter((other) => other === name).length;
    this.#usual = [...new Set(names)]
      .sort((one, other) => count(other) - count(one))
      .map((name) => [name]);
    /** Whole bracketings, best first. @type {{brackets: Bracketing, p: number}[]} */
    this.readings = readings.map(({ brackets, p }) => ({
      brackets: new Map(
        brackets.map(([start, end, chain]) => [spanKey({ start, end }), { start, end, chain }]),
      ),
      p,
    }));
  }

  /**
   * The chains that a span may have, likeliest first. In a long sentence, the server says little or
   * nothing of the least likely spans.
   * @param {Span} span
   */
  chains(span) {
    const chains = (this.#spans.get(spanKey(span)) ?? []).map(([chain]) => chain);
    return chains.length > 1 ? chains : [...chains, ...this.#usual];
  }

  /**
   * The labels of those chains, in the same order.
   * @param {Span} span
   */
  labels(span) {
    return [...new Set(this.chains(span).flat())];
  }

  /**
   * The tags that the first token of a span may have, likeliest first.
   * @param {Span} span
   */
  tags({ start, end }) {
    return start < end ? (this.#tags[start] ?? []).map(([tag]) => tag) : [];
  }

  /**
   * How likely a node's label is, or undefined if the parser has no view of it.
   * @param {Place} place
   */
  chance({ node, tokens }) {
    const label = category(node.label);
    if (!isLeaf(node)) {
      const chains = this.#spans.get(spanKey(tokens));
      return chains?.reduce((sum, [chain, p]) => sum + (chain.includes(label) ? p : 0), 0);
    }
    const tags = isToken(node) ? this.#tags[tokens.start] : undefined;
    return tags?.length ? (tags.find(([tag]) => tag === label)?.[1] ?? 0) : undefined;
  }

  /**
   * The nodes that the parser is unsure of, in reading order. What the annotator has changed since
   * `start` is their own decision, and not in doubt.
   * @param {Tree} tree
   * @param {Tree} start
   */
  doubts(tree, start) {
    const [brackets, leaves] = [bracketingOf(start), tokensOf(start)];
    /** @type {(place: Place) => boolean | undefined} */
    const asAtStart = ({ node, tokens }) =>
      isLeaf(node)
        ? leaves[tokens.start].label === node.label
        : brackets.get(spanKey(tokens))?.chain.includes(node.label);
    return [...survey(tree).places.values()]
      .filter((place) => place.parent && (this.chance(place) ?? 1) < SURE && asAtStart(place))
      .map(({ node }) => node);
  }
}
