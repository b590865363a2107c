import assert from "node:assert/strict";
import { test } from "node:test";

import {
  choose,
  differencesOf,
  optionIn,
} from "../../treemend/static/js/editor/core/differences.js";
import { nameOf } from "../../treemend/static/js/editor/core/naming.js";
import { outlineOf } from "../../treemend/static/js/editor/core/outline.js";
import { dice, parse, show } from "./support.js";

const PP = "(PP (IN with) (NP (NN glee)))";
const CASES = {
  "PP “with glee” attached to VP or to NP": [
    `(VP (VB eat) (NP (NN pie)) ${PP})`,
    `(VP (VB eat) (NP (NP (NN pie)) ${PP}))`,
  ],
  "PP “with glee” attached higher or lower": [
    `(VP (VB try) (VP (VB eat) (NN pie)) ${PP})`,
    `(VP (VB try) (VP (VB eat) (NN pie) ${PP}))`,
  ],
  "“with glee” as PP or ADVP": [PP, PP.replace("PP", "ADVP")],
  "“now” as ADVP or no phrase": ["(VP (VB go) (RB now))", "(VP (VB go) (ADVP (RB now)))"],
  "“that” tagged IN or DT": ["(NP (IN that))", "(NP (DT that))"],
  "Scope of “and”": [
    "(NP (JJ old) (NML (NNS men) (CC and) (NNS boys)))",
    "(NP (NP (JJ old) (NNS men)) (CC and) (NNS boys))",
  ],
  "Bracketing of “fire wall”": [
    "(NP (NML (NN fire) (NN wall)) (NNS rules))",
    "(NP (NN fire) (NN wall) (NNS rules))",
  ],
  "Correction of “alot”": ["(NP (DT_S alot=a) (NN_D lot))", "(NP (NN alot))"],
  "Correction of “fire wall”": [
    "(NP (NN_B fire=firewall) (NN_B wall))",
    "(NP (NN fire) (NN wall))",
  ],
  "Insertion before “pie”": ["(NP (DT_D the) (NN pie))", "(NP (DT_D a) (NN pie))"],
};

for (const [title, rivals] of Object.entries(CASES)) {
  test(`one difference: ${title}`, () => {
    const names = differencesOf(rivals.map(parse)).map(nameOf);
    assert.deepEqual(
      names.map((name) => name.title),
      [title],
    );
    assert.equal(new Set(names[0].options).size, 2);
  });
}

test("annotators who agree share an option", () => {
  const [{ options }] = differencesOf([PP, PP.replace("PP", "ADVP"), PP].map(parse));
  assert.deepEqual(
    options.map(({ rivals }) => rivals),
    [[0, 2], [1]],
  );
});

test("a choice keeps free edits, except for brackets that cross it", () => {
  const [difference] = differencesOf(CASES["Bracketing of “fire wall”"].map(parse));
  const edited = parse("(X (JJ fire) (NML (NN wall) (NNS rules)))");
  assert.equal(show(choose(edited, difference, 0)), "(X (NML (JJ fire) (NN wall)) (NNS rules))");
});

/** Any brackets, tags, marks and insertions over the words w0, w1… */
function randomTree({ below, oneOf }, start, end) {
  const extra = () => (below(9) ? "" : oneOf(["(DT_D a) ", "(DT_D the) ", "(NP (-NONE- *)) "]));
  const leaf = () => (below(8) ? `(${oneOf(["NN", "NN", "VB"])} w${start})` : `(NN_S w${start}=x)`);
  const middle = start + 1 + below(end - start - 1);
  const halves = () => [
    randomTree({ below, oneOf }, start, middle),
    randomTree({ below, oneOf }, middle, end),
  ];
  let inside = end - start > 1 ? halves().join(" ") : leaf();
  while (!below(3)) inside = `(${oneOf(["NP", "NP-SBJ", "VP"])} ${extra()}${inside} ${extra()})`;
  return extra() + inside;
}

test("taking one rival's side everywhere gives their tree, and choices are independent", () => {
  const random = dice(5);
  for (let round = 0; round < 400; round++) {
    const length = 1 + random.below(8);
    const rivals = [0, 1, 2].map(() => parse(randomTree(random, 0, length)));
    const differences = differencesOf(rivals);
    assert.equal(new Set(differences.map(({ key }) => key)).size, differences.length);
    const picks = differences.map(({ options }) => random.below(options.length));
    const mixed = differences.reduce((tree, one, at) => choose(tree, one, picks[at]), rivals[0]);
    differences.forEach((difference, at) => {
      assert.equal(new Set(nameOf(difference).options).size, difference.options.length);
      if (!difference.gaps.length) assert.equal(optionIn(outlineOf(mixed), difference), picks[at]);
    });
    const theirs = differences.reduce(
      (tree, one) =>
        choose(
          tree,
          one,
          one.options.findIndex(({ rivals }) => rivals.includes(1)),
        ),
      mixed,
    );
    assert.equal(show(theirs), show(rivals[1]));
  }
});
