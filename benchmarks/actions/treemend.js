/** The editor's operations, priced by what it really offers for each span. */

import { additions, replacements } from "../../treemend/static/js/editor/core/choices.js";
import { opening, suggest } from "../../treemend/static/js/editor/core/labels.js";
import { closeReadings, openReadings } from "../../treemend/static/js/editor/core/readings.js";
import { crosses, sameChain, spanKey } from "../../treemend/static/js/editor/core/spans.js";
import { bracketing, differences, moves, withChain } from "./search.js";

/** Estimates for planning by keyboard. The replay counts the real keys. */
const KEYBOARD = { reach: 3, move: 6, reading: 1 };

/** The fewest keys that answer a type-ahead list with `label`: letters, Down arrows and Enter. */
export function keysFor(label, initial, offer) {
  const ways = Array.from({ length: label.length + 1 }, (_, length) => {
    const typed = label.slice(0, length).toLowerCase();
    const rank = (typed ? offer(typed) : opening(offer, initial)).findIndex(
      ({ value }) => value === label,
    );
    return rank < 0 ? [] : [[...typed, ...Array(rank).fill("ArrowDown"), "Enter"]];
  });
  return ways.flat().sort((one, other) => one.length - other.length)[0];
}

function memoised(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

/** The single edits of a span's chain. */
function* edits(span, chain, typing, advice, byKeyboard) {
  const added = additions(advice, span, chain);
  const isRange = span.end - span.start > 1 && !chain.length;
  for (const [rank, labels] of added.entries()) {
    // The hop that reaches several words also gives them the first label. Another needs Shift.
    const cost = byKeyboard && isRange ? (rank ? 2 : 0) : 1;
    if (!byKeyboard || !rank || isRange)
      yield { kind: "add", rank, chain: [...labels, ...chain], cost };
  }
  if (chain.length) {
    for (const [rank, other] of replacements(advice, span, chain).entries()) {
      yield { kind: "choose", rank, chain: other, cost: 1 };
    }
  }
  for (const depth of chain.keys())
    yield { kind: "delete", depth, chain: chain.toSpliced(depth, 1), cost: 1 };
  for (const [label, keys] of typing) {
    const cost = (byKeyboard ? 2 : 4) + keys("");
    yield { kind: "add-typed", label, chain: [label, ...chain], cost };
    for (const [depth, old] of chain.entries()) {
      const cost = 1 + keys(old);
      yield { kind: "relabel", depth, label, chain: chain.with(depth, label), cost };
    }
  }
}

/** The cheapest edits that turn a span's chain into the gold one, by Dijkstra's algorithm. */
function mend({ start, end, from, to }, { advice, scheme }, byKeyboard) {
  const span = { start, end };
  const offer = memoised((query) => suggest(scheme, "label", query, advice.labels(span)));
  const typing = new Map(
    to.map((label) => [label, memoised((old) => keysFor(label, old, offer).length)]),
  );
  const byCost = [[{ chain: from, edits: [] }]];
  const seen = new Set();
  for (let cost = 0; ; cost++) {
    for (const { chain, edits: done } of byCost[cost] ?? []) {
      if (sameChain(chain, to)) return { cost, edits: done };
      if (seen.has(chain.join()) || chain.length > Math.max(from.length, to.length) + 1) continue;
      seen.add(chain.join());
      for (const edit of edits(span, chain, typing, advice, byKeyboard)) {
        (byCost[cost + edit.cost] ??= []).push({ chain: edit.chain, edits: [...done, edit] });
      }
    }
  }
}

export function treemend(sentence, byKeyboard) {
  const goldSpans = [...sentence.gold.values()];
  const readings = closeReadings(sentence.advice, bracketing(sentence.start));
  const known = new Map();

  /** A bracket that crosses a gold one needs no edit: it gives way when that one is added. */
  function job(span) {
    const key = `${spanKey(span)} ${span.from}`;
    if (!known.has(key)) {
      const givesWay = goldSpans.some((gold) => crosses(gold, span));
      const { cost, edits } = givesWay ? { cost: 0, edits: [] } : mend(span, sentence, byKeyboard);
      const reach = byKeyboard && edits.length ? KEYBOARD.reach : 0;
      known.set(key, { kind: "mend", ...span, edits, cost: cost + reach });
    }
    return known.get(key);
  }
  const jobs = (brackets) =>
    differences(brackets, sentence.gold)
      .map(job)
      .filter(({ cost }) => cost);

  return {
    jobs,
    direct: (brackets) => jobs(brackets).reduce((sum, { cost }) => sum + cost, 0),

    *preparations(brackets) {
      for (const step of jobs(brackets)) {
        const kept = brackets.filter((bracket) => !crosses(bracket, step));
        yield { brackets: withChain(kept, step, step.to), cost: step.cost, step: () => step };
      }
    },

    *shortcuts(brackets, prepared) {
      for (const move of moves(brackets, sentence, 1, prepared)) {
        // The editor lights no phrase that holds nothing but what is moved.
        if (!move.isOnlyChild) yield { ...move, cost: byKeyboard ? KEYBOARD.move : 1 };
      }
      if (prepared) return;
      const open = openReadings(readings, bracketing(brackets));
      for (const [rank, reading] of open.slice(0, byKeyboard ? 1 : undefined).entries()) {
        yield {
          brackets: reading.reduce(
            (state, change) => withChain(state, change, change.to),
            brackets,
          ),
          cost: byKeyboard ? KEYBOARD.reading : 1,
          step: () => ({ kind: "reading", rank }),
        };
      }
    },
  };
}
