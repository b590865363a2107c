/**
 * Finds a cheap plan from one bracketing to another. Both tools are planned by this one search.
 *
 * A state is a list of brackets, `{start, end, label}`, in reading order. A tool prices the plan that
 * mends each span on its own (`direct`). A beam search then tries sequences of its `shortcuts`, such
 * as moves, each perhaps after one direct edit that prepares it.
 */

import { spanKey } from "../../treemend/static/js/editor/core/spans.js";
import { phrasesOf } from "../../treemend/static/js/editor/core/tree.js";

const WIDTH = Number(process.env.BEAM ?? 6);
/** The search goes on for so many steps without finding a cheaper plan. */
const PATIENCE = 2;

export const bracketsOf = (tree) =>
  phrasesOf(tree).map(({ start, end, node }) => ({ start, end, label: node.label }));

const inOrder = (brackets) =>
  brackets.toSorted((one, other) => one.start - other.start || other.end - one.end);

export function bracketing(brackets) {
  const spans = new Map();
  for (const { start, end, label } of brackets) {
    const key = spanKey({ start, end });
    if (spans.has(key)) spans.get(key).chain.push(label);
    else spans.set(key, { start, end, chain: [label] });
  }
  return spans;
}

/** The spans whose chains differ, as `{start, end, from, to}` in reading order. */
export function differences(brackets, gold) {
  const present = bracketing(brackets);
  const found = [];
  for (const [key, { start, end, chain: from }] of present) {
    const to = gold.get(key)?.chain ?? [];
    if (from.length !== to.length || from.some((label, at) => label !== to[at])) {
      found.push({ start, end, from, to });
    }
  }
  for (const [key, { start, end, chain: to }] of gold) {
    if (!present.has(key)) found.push({ start, end, from: [], to });
  }
  return inOrder(found);
}

export const withChain = (brackets, { start, end }, chain) =>
  inOrder([
    ...brackets.filter((bracket) => bracket.start !== start || bracket.end !== end),
    ...chain.map((label) => ({ start, end, label })),
  ]);

/** The nodes of a state, the root first, each with its parent and children. */
function nodesOf(brackets, length) {
  const root = { start: 0, end: length, children: [] };
  const nodes = [root];
  const words = Array.from({ length }, (_, start) => ({ start, end: start + 1, isWord: true }));
  let parent = root;
  for (const bracket of inOrder([...brackets, ...words])) {
    while (parent.end < bracket.end) parent = parent.parent;
    const node = { ...bracket, parent, children: [] };
    parent.children.push(node);
    if (!node.isWord) nodes.push((parent = node));
  }
  return nodes;
}

const lineage = (node) => (node ? [node, ...lineage(node.parent)] : []);

/** How many brackets over the same words are above a node. */
const depthOf = (node) =>
  lineage(node.parent).filter((up) => up.parent && spanKey(up) === spanKey(node)).length;

const address = (node) => node.parent && { start: node.start, end: node.end, depth: depthOf(node) };

/** The brackets that change when a run of sisters moves under `target`, with their new spans. */
function resized({ start, end, parent }, target) {
  const [before, after] = [lineage(parent), lineage(target)];
  const shrunk = (node) =>
    node.start === start ? { start: end, end: node.end } : { start: node.start, end: start };
  const grown = (node) =>
    node.end === start ? { start: node.start, end } : { start, end: node.end };
  return new Map([
    ...before.filter((node) => !after.includes(node)).map((node) => [node, shrunk(node)]),
    ...after.filter((node) => !before.includes(node)).map((node) => [node, grown(node)]),
  ]);
}

/** Whether a move takes no more brackets off gold spans than it puts on them, or removes. */
function isPromising(changes, gold) {
  let gain = 0;
  for (const [node, span] of changes) {
    gain += (span.start === span.end || gold.has(spanKey(span))) - gold.has(spanKey(node));
  }
  return gain >= 0;
}

/**
 * The promising moves of up to `longest` adjacent sisters that keep the words in order. A bracket
 * that is left empty goes. After a preparation, only the moves at the edges of its span are new.
 */
export function* moves(brackets, { length, gold }, longest, prepared) {
  const wanted = prepared ? [prepared] : differences(brackets, gold).filter(({ to }) => to.length);
  const edges = new Set(wanted.flatMap(({ start, end }) => [start, end]));
  const phrases = nodesOf(brackets, length);
  for (const parent of phrases) {
    for (const [at, first] of parent.children.entries()) {
      for (const { end } of parent.children.slice(at, at + longest)) {
        const { start } = first;
        const empties = !prepared && start === parent.start && end === parent.end;
        if (!edges.has(start) && !edges.has(end) && !empties) continue;
        const above = lineage(parent)
          .filter((node) => node.parent && (node.start === start || node.end === end))
          .map((node) => node.parent);
        const beside = phrases.filter((node) => node.end === start || node.start === end);
        for (const target of [...above, ...beside]) {
          const changes = resized({ start, end, parent }, target);
          if (!isPromising(changes, gold)) continue;
          const after = phrases.slice(1).map((node) => {
            const { start, end } = changes.get(node) ?? node;
            return { start, end, label: node.label };
          });
          yield {
            brackets: inOrder(after.filter((bracket) => bracket.start < bracket.end)),
            isOnlyChild: target.start === start && target.end === end,
            step: () => ({ kind: "move", node: address(first), target: address(target) }),
          };
        }
      }
    }
  }
}

/**
 * The cheapest plan found: its `steps`, the `brackets` that they leave for direct edits, and the
 * `total` cost of both.
 */
export function plan(start, tool) {
  const after = (state, { brackets, cost, step }) => ({
    brackets,
    cost: state.cost + cost,
    step,
    state,
  });
  const priced = (state) =>
    Object.assign(state, { total: state.cost + tool.direct(state.brackets) });
  let best = priced({ brackets: start, cost: 0 });
  let beam = [best];
  for (let idle = 0; beam.length && idle < PATIENCE; idle++) {
    const reached = new Map();
    for (const state of beam) {
      const prepared = [...tool.preparations(state.brackets)].map((edit) => after(state, edit));
      for (const from of [state, ...prepared]) {
        for (const shortcut of tool.shortcuts(from.brackets, from === state ? null : from.step())) {
          const next = priced(after(from, shortcut));
          if (next.total > state.total + 1) continue;
          const key = JSON.stringify(next.brackets);
          if (!(reached.get(key)?.total <= next.total)) reached.set(key, next);
        }
      }
    }
    // Of equally good plans, the one that has spent least has most left to save.
    beam = [...reached.values()]
      .sort((a, b) => a.total - b.total || a.cost - b.cost)
      .slice(0, WIDTH);
    if (beam[0]?.total < best.total) [best, idle] = [beam[0], -1];
  }
  const steps = [];
  for (let state = best; state.step; state = state.state) steps.unshift(state.step());
  return { steps, brackets: best.brackets, total: best.total };
}
