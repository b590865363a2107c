/** The search behind the count of actions must find the plans that a skilled user would. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { annotald } from "../../benchmarks/actions/annotald.js";
import { bracketing, bracketsOf, plan } from "../../benchmarks/actions/search.js";
import { tokensOf } from "../../treemend/static/js/editor/core/tree.js";
import { parse } from "./support.js";

/** Each lower-case letter is a word. */
const treeOf = (text) => parse(text.replace(/\b[a-z]\b/g, "(T $&)"));

for (const [how, from, to, cost] of [
  ["a relabelling", "(S (A a b) c)", "(S (B a b) c)", 2],
  ["a deletion and a bracket", "(S (A a b) c d)", "(S a b (B c d))", 5],
  [
    "one move that mends three brackets",
    "(S (A a (B b (C c d))) e)",
    "(S (A a (B b (C c d e))))",
    2,
  ],
  ["one move of several sisters", "(S (A a b c d) e)", "(S (A a) b c d e)", 2],
  ["a move and a relabelling", "(S (A a b) c d)", "(S (B a b c) d)", 4],
  ["a move that empties two brackets", "(S (A (B a)) b)", "(S a b)", 2],
]) {
  test(`Annotald's plan is ${how}`, () => {
    const [start, gold] = [treeOf(from), treeOf(to)];
    const sentence = { length: tokensOf(start).length, gold: bracketing(bracketsOf(gold)) };
    assert.equal(plan(bracketsOf(start), annotald(sentence)).total, cost);
  });
}
