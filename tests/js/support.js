/** Trees in bracket notation, for tests. A leaf is `(TAG_SUFFIX word=correction)`. */

import { readFileSync } from "node:fs";

import { Advice } from "../../treemend/static/js/editor/core/advice.js";
import { Annotation } from "../../treemend/static/js/editor/core/annotation.js";
import { selecting } from "../../treemend/static/js/editor/core/selection.js";
import { bracketingOf } from "../../treemend/static/js/editor/core/spans.js";
import { fromJson, isToken, survey } from "../../treemend/static/js/editor/core/tree.js";

/** The JSON of a ROOT over the given brackets. */
export function json(brackets) {
  const stack = [{ label: "ROOT", children: [] }];
  const parts = /\((\S+?)(?:_([DXWSCBIM]))? (?:([^\s()=]+)(?:=([^\s()]+))?\))?|\)/g;
  for (const [, label, suffix, word, correction] of brackets.matchAll(parts)) {
    if (!label) {
      stack.pop();
      continue;
    }
    const node = { label, ...(word ? { word } : { children: [] }) };
    stack
      .at(-1)
      .children.push(Object.assign(node, suffix && { suffix }, correction && { correction }));
    if (!word) stack.push(node);
  }
  return stack[0];
}

export const parse = (brackets) => fromJson(json(brackets));

export const show = (tree) =>
  tree.children
    .map((node) => {
      const word = node.correction ? `${node.word}=${node.correction}` : node.word;
      return `(${node.label}${node.suffix ? `_${node.suffix}` : ""} ${word ?? show(node)})`;
    })
    .join(" ");

/** The first node with this word or label. */
export const find = (tree, name) =>
  [...survey(tree).places.values()].find(({ node }) => [node.word, node.label].includes(name)).node;

export const pick = (tree, first, last = first) => selecting(find(tree, first), find(tree, last));

/** The conventions of a shipped scheme, whose lists and flags read as JSON. */
export function conventionsOf(language) {
  const file = new URL(`../../treebank/syntax/schemes/${language}.toml`, import.meta.url);
  const table = readFileSync(file, "utf8").split("[tokenising]")[1];
  const entries = [...table.matchAll(/^(\w+) = (true|\[[^\]]*\])/gm)].map(([, key, value]) => [
    key,
    JSON.parse(value.replace(/,\s*\]$/, "]")),
  ]);
  return Object.fromEntries(entries);
}

/** An annotation of `text`, whose tokens are the tree's. */
export function annotate(text, brackets, language = "en") {
  let offset = 0;
  const spaces = survey(parse(brackets))
    .leaves.filter(isToken)
    .map(({ word }) => {
      offset = text.indexOf(word, offset) + word.length;
      return text[offset] === " ";
    });
  const tree = json(brackets);
  const content = { tree, corrected_text: text, corrected_start: null, dismissed: [] };
  return new Annotation(content, { spaces, conventions: conventionsOf(language) }, tree, true);
}

/** An annotation with a flat tree. A bar in `text` parts tokens that have no space between them. */
export function flat(text, language) {
  const leaves = text.split(/[ |]/).map((word) => `(T ${word})`);
  return annotate(text.replaceAll("|", ""), `(S ${leaves.join(" ")})`, language);
}

/** Advice with these trees as its readings, each half as likely as the one before. */
export function adviceOf(readings, { spans = [], tags = [] } = {}) {
  const brackets = (text) => [...bracketingOf(parse(text)).values()].map(Object.values);
  const ranked = readings.map((text, rank) => ({ brackets: brackets(text), p: 0.5 ** (rank + 1) }));
  return new Advice({ spans, tags, readings: ranked });
}

/** Seeded random choices. */
export function dice(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, oneOf: (items) => items[below(items.length)] };
}
