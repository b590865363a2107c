import assert from "node:assert/strict";
import { test } from "node:test";

import * as marks from "../../treemend/static/js/editor/core/marks.js";
import { spell } from "../../treemend/static/js/editor/core/spelling.js";
import { flat, pick } from "./support.js";

const replace = (word, form) => (tree) => marks.markReplaced(tree, pick(tree, word), "W", form);
const drop = (word) => (tree) => marks.markExtraneous(tree, pick(tree, word));
const join = (first, last) => (tree) =>
  marks.markBroken(tree, pick(tree, first, last), first + last);
const add = (word, side, next) => (tree) =>
  marks.insertMissing(tree, pick(tree, next), side, { word, label: "T" });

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
    assert.deepEqual(annotation.differences, []);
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
  assert.equal(annotation.agreement, "differ");
  annotation.takeTextFromMarks();
  assert.equal(annotation.text, "froze after left");
});

test("differences name the words on both sides", () => {
  const annotation = flat("she open the the fiel");
  annotation.type("She really opened the file.");
  assert.deepEqual(
    annotation.differences.map(({ words, typed }) => [spell(words), typed]),
    [
      ["she open", "She really opened"],
      ["the fiel", "file."],
    ],
  );
});

test("spacing that splits a word is queried once, when nothing else differs", () => {
  const annotation = flat("teh web site helps alot");
  const queries = () =>
    annotation.takeSpacingQueries().map(({ words, typed }) => [spell(words), typed]);
  annotation.type("the web site helps alot");
  annotation.apply(join("web", "site")(annotation.tree));
  assert.deepEqual(queries(), []);
  annotation.apply(replace("teh", "the")(annotation.tree));
  assert.deepEqual([queries(), queries()], [[["website", "web site"]], []]);
  annotation.type("the web site helps a lot");
  assert.deepEqual([queries(), queries()], [[["alot", "a lot"]], []]);
});

for (const [original, typed, expected, language] of [
  ["Yes , I do n't", "Yes, I don't", "agree"],
  ["well - known", "well-known", "agree"],
  ["gon|na go", "gonna go", "agree"],
  ["l' ami", "l'ami", "agree", "fr"],
  ["pare - feu", "pare-feu", "spacing", "fr"],
  ["web site", "website", "spacing"],
]) {
  test(`“${original}” typed as “${typed}”: ${expected}`, () => {
    const annotation = flat(original, language);
    annotation.type(typed);
    assert.equal(annotation.agreement, expected);
  });
}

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
