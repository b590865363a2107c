/** Where rival trees of one sentence differ, as choices that can each be made on its own. */

import { assemble, outlineOf } from "./outline.js";
import { contains, crosses, overlaps, spanKey } from "./spans.js";
import { successor } from "./tree.js";
/** @import { Outline } from "./outline.js" */
/** @import { Span, Tree } from "./tree.js" */

/**
 * The parts of an outline that one choice decides. `start` and `end` are the tokens around them.
 * @typedef {Span & {spans: Span[], words: number[], gaps: number[]}} Parts
 */
/** @typedef {{outline: Outline, rivals: number[]}} Option */
/** @typedef {Parts & {key: string, options: Option[]}} Difference */

/**
 * Brackets, then words, in reading order. Taking one rival's side in each gives that rival's tree.
 * @param {readonly Tree[]} rivals
 * @returns {Difference[]}
 */
export function differencesOf(rivals) {
  const outlines = rivals.map(outlineOf);
  return [...bracketParts(outlines), ...wordParts(outlines)]
    .map((parts) => ({
      ...parts,
      key: keyOf(parts, outlines),
      options: optionsOf(parts, outlines),
    }))
    .filter(({ options }) => options.length > 1)
    .sort(
      (one, other) =>
        isWordy(one) - isWordy(other) || one.start - other.start || other.end - one.end,
    );
}

/**
 * The number of the option that a tree follows, or -1.
 * @type {(outline: Outline, difference: Difference) => number}
 */
export const optionIn = (outline, difference) =>
  difference.options.findIndex(
    (one) => said(one.outline, difference) === said(outline, difference),
  );

/**
 * The tree with one option taken. Brackets that cross it give way, and all else stays.
 * @param {Tree} tree
 * @param {Difference} difference
 * @param {number} option
 */
export function choose(tree, { spans, words, gaps, options }, option) {
  const [own, theirs] = [outlineOf(tree), options[option].outline];
  for (const at of words) own.words[at] = theirs.words[at];
  for (const at of gaps) own.gaps[at] = theirs.gaps[at];
  /** @type {(outline: Outline, gap: number) => string} */
  const inserted = (outline, gap) => JSON.stringify(outline.gaps[gap].map(({ node }) => node));
  for (const gap of spans.flatMap(({ start, end }) => [start, end])) {
    // A missing word at the edge of their bracket goes inside or outside it, as they have it.
    if (inserted(own, gap) === inserted(theirs, gap)) own.gaps[gap] = theirs.gaps[gap];
  }
  for (const span of spans) own.brackets.delete(spanKey(span));
  for (const bracket of spans.flatMap((span) => theirs.brackets.get(spanKey(span)) ?? [])) {
    for (const [key, other] of own.brackets) if (crosses(bracket, other)) own.brackets.delete(key);
    own.brackets.set(spanKey(bracket), bracket);
  }
  return successor(assemble(own), tree);
}

/**
 * The spans that are a word or a phrase in every rival, narrowest first.
 * @param {readonly Outline[]} outlines
 * @returns {Span[]}
 */
export function sharedSpans(outlines) {
  const [first] = outlines;
  const phrases = [...first.brackets.values()].filter(
    (span) => width(span) > 1 && outlines.every(({ brackets }) => brackets.has(spanKey(span))),
  );
  const words = first.words.map((_, start) => ({ start, end: start + 1 }));
  return [...words, ...phrases].sort((one, other) => width(one) - width(other));
}

/** @param {Parts} parts */
const isWordy = ({ spans }) => Number(!spans.length);

/** @param {Span} span */
const width = ({ start, end }) => end - start;

/** @type {(outline: Outline, parts: Parts) => string} */
const said = (outline, { spans, words, gaps }) =>
  JSON.stringify([
    spans.map((span) => outline.brackets.get(spanKey(span))?.chain),
    words.map((at) => outline.words[at]),
    gaps.map((at) => outline.gaps[at]),
  ]);

/**
 * A short name that changes with what the rivals say, so that a changed difference is asked again.
 * @type {(parts: Parts, outlines: readonly Outline[]) => string}
 */
function keyOf(parts, outlines) {
  const sayings = [...new Set(outlines.map((outline) => said(outline, parts)))].sort().join();
  const hash = [...sayings].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) >>> 0, 0);
  return `settled:${parts.start}-${parts.end}:${hash.toString(36)}`;
}

/** @type {(parts: Parts, outlines: readonly Outline[]) => Option[]} */
function optionsOf(parts, outlines) {
  /** @type {Map<string, Option>} */
  const options = new Map();
  outlines.forEach((outline, rival) => {
    const saying = said(outline, parts);
    options.set(saying, { outline, rivals: [...(options.get(saying)?.rivals ?? []), rival] });
  });
  return [...options.values()];
}

/**
 * A shared span's labels are one choice. So are disputed spans that overlap, unless a shared span
 * lies between them: one misattached phrase moves several brackets.
 * @param {readonly Outline[]} outlines
 * @returns {Parts[]}
 */
function bracketParts(outlines) {
  const shared = sharedSpans(outlines);
  const keys = new Set(shared.map(spanKey));
  const all = new Map(outlines.flatMap(({ brackets }) => [...brackets]));
  const disputed = [...all.values()].filter((span) => !keys.has(spanKey(span)));
  /** @type {(Parts & {host?: Span})[]} */
  const groups = [];
  for (const { start, end } of disputed.sort((one, other) => one.start - other.start)) {
    const span = { start, end };
    const host = shared.find((outer) => contains(outer, span));
    const group = groups.find((one) => one.host === host && overlaps(one, span));
    if (group)
      Object.assign(group, { end: Math.max(group.end, end), spans: [...group.spans, span] });
    else groups.push({ ...span, host, spans: [span], words: [], gaps: [] });
  }
  const labels = shared.map(({ start, end }) => ({ start, end, spans: [{ start, end }] }));
  return [...groups, ...labels.map((parts) => ({ ...parts, words: [], gaps: [] }))];
}

/**
 * Each word and each gap is a choice, but neighbours whose marks differ are one: they may be one
 * correction, such as a word run together with the next, or the pieces of a broken one.
 * @param {readonly Outline[]} outlines
 * @returns {Parts[]}
 */
function wordParts(outlines) {
  /** @type {(read: (outline: Outline) => unknown) => boolean} */
  const differ = (read) => new Set(outlines.map((one) => JSON.stringify(read(one)))).size > 1;
  const count = outlines[0].words.length;
  /** @type {Parts[]} */
  const found = [];
  /** @type {Parts | null} */
  let run = null;
  /** @type {(parts: Parts, marked: boolean) => void} */
  const add = (parts, marked) => {
    if (marked && run) {
      run.end = parts.end;
      run.words.push(...parts.words);
      run.gaps.push(...parts.gaps);
    } else {
      found.push(parts);
      run = marked ? parts : null;
    }
  };
  for (let at = 0; at <= count; at++) {
    if (differ(({ gaps }) => gaps[at]))
      add({ start: at, end: at, spans: [], words: [], gaps: [at] }, true);
    if (at === count) break;
    const broken = outlines.some(({ words }) => words[at].suffix === "B");
    const marked = broken || differ(({ words }) => [words[at].suffix, words[at].correction]);
    add({ start: at, end: at + 1, spans: [], words: [at], gaps: [] }, marked);
  }
  return found;
}
