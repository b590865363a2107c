import assert from "node:assert/strict";
import { test } from "node:test";

import * as marks from "../../treemend/static/js/editor/core/marks.js";
import { carryHints } from "../../treemend/static/js/editor/core/text.js";
import { flat, pick } from "./support.js";

const replace = (word, form) => (tree) => marks.markReplaced(tree, pick(tree, word), "W", form);
const drop = (word) => (tree) => marks.markExtraneous(tree, pick(tree, word));
const join = (first, last) => (tree) =>
  marks.markBroken(tree, pick(tree, first, last), first + last);
const add = (word, side, next) => (tree) =>
  marks.insertBeside(tree, pick(tree, next), side, marks.missingToken(word, "T"));

for (const [original, edit, expected, language] of [
  ["She opened file|.", add("the", "before", "file"), "She opened the file."],
  ["I see it", add(".", "after", "it"), "I see it."],
  ["I do see", add("n't", "after", "do"), "I don't see"],
  ["a well known bug", add("-", "after", "well"), "a well-known bug"],
  ['say "|hi now', add('"', "after", "hi"), 'say "hi" now'],
  ["It works too|.", drop("too"), "It works."],
  ["So it works", drop("So"), "it works"],
  ["yes|, it|'s on", drop(","), "yes it's on"],
  ["I do|nt see", replace("nt", "n't"), "I don't see"],
  ["I|m here", replace("m", "am"), "I am here"],
  ["came w/|the box", replace("w/", "with"), "came with the box"],
  ["an e|-|mial|.", replace("mial", "mail"), "an e-mail."],
  ["The fire wall|.", join("fire", "wall"), "The firewall."],
  ["le ordinateur", replace("le", "l'"), "l'ordinateur", "fr"],
  ["l'|chat", replace("l'", "le"), "le chat", "fr"],
  ["ça marche", add("?", "after", "marche"), "ça marche ?", "fr"],
]) {
  test(`the text follows the marks: ${expected}`, () => {
    const annotation = flat(original, language);
    annotation.apply(edit(annotation.tree));
    assert.equal(annotation.text, expected);
    assert.equal(annotation.locatedWords.length, annotation.words.length);
  });
}

test("spacing that the annotator chose survives a mark elsewhere", () => {
  const annotation = flat("Yes , teh end");
  annotation.type("Yes, teh end");
  annotation.apply(replace("teh", "the")(annotation.tree));
  assert.equal(annotation.text, "Yes, the end");
});

test("typing that is still to be marked is never overwritten", () => {
  const annotation = flat("froze afterI left");
  annotation.type("froze after I left");
  annotation.apply(replace("afterI", "after")(annotation.tree));
  assert.equal(annotation.text, "froze after I left");
});

test("hints move with the text, and go when their word is touched", () => {
  const hints = [
    { from: 0, to: 3 },
    { from: 8, to: 12 },
  ];
  const carried = (text) =>
    carryHints(hints, "teh big fiel", text).map(({ from, to }) => text.slice(from, to));
  assert.deepEqual(carried("teh very big fiel"), ["teh", "fiel"]);
  assert.deepEqual(carried("the big fiel"), ["fiel"]);
  assert.deepEqual(carried("teh big field"), ["teh"]);
});

test("a run of typing is one step in the history that it shares with the tree", () => {
  const annotation = flat("a b");
  annotation.apply(drop("b")(annotation.tree));
  annotation.type("a c");
  annotation.type("a cd");
  annotation.undo();
  assert.equal(annotation.text, "a");
  annotation.undo();
  assert.deepEqual([annotation.text, annotation.canUndo], ["a b", false]);
  annotation.redo();
  annotation.redo();
  assert.equal(annotation.text, "a cd");
});
