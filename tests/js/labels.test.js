import assert from "node:assert/strict";
import { test } from "node:test";

import {
  guessTag,
  meaningOf,
  suggest,
  toggleFunctionTag,
} from "../../treemend/static/js/editor/core/labels.js";
import { parse } from "./support.js";

const scheme = {
  labels: { SBAR: "subordinate clause", S: "clause", NP: "noun phrase" },
  tags: { P: "preposition", "P+D": "preposition with determiner", "-LRB-": "opening bracket" },
  function_tags: { SBJ: "subject", A_OBJ: "object" },
  multiword_sign: "+",
  punctuation: [",", "."],
};
const offered = (kind, query) => suggest(scheme, kind, query).map(({ value }) => value);

test("the exact name comes first, then longer names, then meanings", () => {
  assert.deepEqual(offered("label", "s"), ["S", "SBAR"]);
  assert.deepEqual(offered("label", "noun"), ["NP"]);
  assert.deepEqual(offered("label", "zz"), []);
});

test("function tags and indices follow a hyphen", () => {
  assert.deepEqual(offered("label", "np-"), ["NP-SBJ", "NP-A_OBJ"]);
  assert.deepEqual(offered("label", "np-sbj=2"), ["NP-SBJ=2"]);
  assert.deepEqual(offered("tag", "-lrb-"), ["-LRB-"]);
  assert.equal(meaningOf(scheme, "label", "NP-SBJ"), "noun phrase; subject");
});

test("a tag with the multiword sign is a phrase label", () => {
  assert.deepEqual(offered("label", "p+"), ["P+", "P+D+"]);
  assert.deepEqual(offered("tag", "p+"), ["P+D"]);
});

test("a missing token's tag is guessed from its twin or from punctuation", () => {
  const guess = (word) => guessTag(scheme, parse("(DT The)"), word);
  assert.deepEqual(["the", "?", ",", "cat"].map(guess), ["DT", ".", ",", ""]);
});

test("the parser's likeliest come first, but never before an exact name", () => {
  const ranked = (query) =>
    suggest(scheme, "label", query, ["NP", "SBAR"]).map(({ value }) => value);
  assert.deepEqual(ranked("").slice(0, 3), ["NP", "SBAR", "S"]);
  assert.deepEqual(ranked("s"), ["S", "SBAR"]);
});

test("a function tag goes on and off before the index", () => {
  assert.equal(toggleFunctionTag("NP-1", "SBJ"), "NP-SBJ-1");
  assert.equal(toggleFunctionTag("NP-SBJ-TMP=2", "SBJ"), "NP-TMP=2");
  assert.equal(toggleFunctionTag("-LRB-", "TMP"), "-LRB--TMP");
});
