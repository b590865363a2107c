import assert from "node:assert/strict";
import { test } from "node:test";

import { relabel, setBrackets } from "../../treemend/static/js/editor/core/brackets.js";
import { bracketChoices, choicesFor } from "../../treemend/static/js/editor/core/choices.js";
import * as readings from "../../treemend/static/js/editor/core/readings.js";
import { bracketingOf } from "../../treemend/static/js/editor/core/spans.js";
import { adviceOf, parse, pick, show } from "./support.js";

const LOW = "(S (VP (VB see) (NP (NP (NN men)) (PP (IN with) (NN hats)))))";
const HIGH = "(S (VP (VB see) (NP (NN men)) (PP (IN with) (NN hats))))";
const advice = adviceOf([LOW, HIGH], {
  spans: [
    [
      0,
      2,
      [
        [["S", "VP"], 0.02],
        [["VP"], 0.01],
      ],
    ],
    [1, 2, [[["NP"], 0.9]]],
    [
      2,
      4,
      [
        [["PP"], 0.6],
        [["ADVP"], 0.3],
        [["ADVP", "PP"], 0.1],
      ],
    ],
  ],
  tags: [
    [
      ["VB", 0.5],
      ["VBP", 0.4],
    ],
    [["NN", 1]],
  ],
});
const open = (tree) =>
  readings.openReadings(
    readings.closeReadings(advice, bracketingOf(parse(LOW))),
    bracketingOf(tree),
  );
const names = (choices) => choices.map(({ labels }) => labels.join(" "));

test("a range is offered the parser's chains, a phrase the others, and a word the other tags", () => {
  const tree = parse(LOW);
  const offered = (first, last) => names(choicesFor(tree, pick(tree, first, last), advice));
  assert.deepEqual(offered("see", "men"), ["S VP", "VP", "S"]);
  assert.deepEqual(offered("PP"), ["ADVP", "ADVP PP"]);
  assert.deepEqual(offered("see"), ["VBP"]);
});

test("a new bracket goes round those that the words have, which keep their function tags", () => {
  const tree = parse(HIGH.replace("PP", "PP-MNR"));
  const [first] = bracketChoices(tree, pick(tree, "with", "hats"), advice);
  assert.match(show(first.edit().tree), /\(ADVP \(PP-MNR \(IN with/);
});

test("advice finds its span past missing tokens and empty elements", () => {
  const tree = parse("(S (-NONE- *) (VB see) (DT_D the) (NN men) (PP (IN with) (NN hats)))");
  assert.deepEqual(names(choicesFor(tree, pick(tree, "PP"), advice)), ["ADVP", "ADVP PP"]);
});

test("unlikely brackets and tags are in doubt until the annotator changes them", () => {
  const start = parse(LOW);
  const doubts = (tree) => advice.doubts(tree, start).map(({ label }) => label);
  assert.deepEqual(doubts(start), ["VB", "PP"]);
  assert.deepEqual(doubts(relabel(start, pick(start, "PP"), "ADVP").tree), ["VB"]);
});

test("another attachment is named and taken, with marks and inserted leaves kept", () => {
  const marked = (text) => text.replace("(NN men)", "(DT_D the) (NN_W men=man)");
  const tree = parse(marked(LOW));
  const [reading] = open(tree);
  assert.equal(readings.describeReading(tree, reading), "PP “with hats” under VP");
  assert.equal(show(readings.takeReading(tree, reading).tree), marked(HIGH));
});

test("a reading is withdrawn once the annotator has decided its brackets", () => {
  const tree = parse(LOW);
  assert.equal(open(relabel(tree, pick(tree, "PP"), "ADVP").tree).length, 1);
  assert.equal(open(setBrackets(tree, { start: 0, end: 2 }, ["VP"]).tree).length, 0);
});
