/**
 * Annotald's operations. It gets the benefit of each doubt: any label costs one key, and a move of
 * several sisters costs no more than a move of one.
 */

import { crosses } from "../../treemend/static/js/editor/core/spans.js";
import { differences, moves, withChain } from "./search.js";

const COST = { move: 2, bracket: 3, relabel: 2, delete: 2 };

function chainCost(from, to) {
  if (!from.length || !to.length) return COST.delete * from.length + COST.bracket * to.length;
  return Math.min(
    chainCost(from.slice(1), to.slice(1)) + (from[0] === to[0] ? 0 : COST.relabel),
    chainCost(from.slice(1), to) + COST.delete,
    chainCost(from, to.slice(1)) + COST.bracket,
  );
}

export const annotald = (sentence) => ({
  direct: (brackets) =>
    differences(brackets, sentence.gold).reduce(
      (sum, { from, to }) => sum + chainCost(from, to),
      0,
    ),

  *preparations(brackets) {
    for (const span of differences(brackets, sentence.gold)) {
      if (brackets.some((bracket) => crosses(bracket, span))) continue;
      const cost = chainCost(span.from, span.to);
      yield { brackets: withChain(brackets, span, span.to), cost, step: () => span };
    }
  },

  *shortcuts(brackets, prepared) {
    for (const move of moves(brackets, sentence, Infinity, prepared))
      yield { ...move, cost: COST.move };
  },
});
