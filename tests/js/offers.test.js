import assert from "node:assert/strict";
import { test } from "node:test";

import { insertMissing, markReplaced } from "../../treemend/static/js/editor/core/marks.js";
import {
  typedBetween,
  typedInstead,
  typedWhole,
} from "../../treemend/static/js/editor/core/offers.js";
import { selectedSpan } from "../../treemend/static/js/editor/core/selection.js";
import { Conventions } from "../../treemend/static/js/editor/core/tokens.js";
import { conventionsOf, flat, pick } from "./support.js";

/** An annotation whose text is typed, with the selection and span of some of its words. */
function typing(original, typed, words, language) {
  const annotation = flat(original, language);
  annotation.type(typed);
  const selection = pick(annotation.tree, ...words.split(" "));
  return { annotation, selection, span: selectedSpan(annotation.tree, selection) };
}

for (const [conventions, expected] of [
  [conventionsOf("en"), "I|’m sure it|'s well|-|known|, is|n't it|... should|n't|'ve"],
  [conventionsOf("en"), "e-mail wi-fi w/ o'clock my-file.txt (|'|hi|'|)"],
  [conventionsOf("fr"), "J'|ai l’|anti-virus jusqu'|à aujourd'hui|, va|-t-il l' arc-en-ciel"],
  [conventionsOf("fr"), "donne|-le|-moi un rendez-vous"],
  [new Conventions({}), "don't re-do|."],
]) {
  test(`typed text is cut: ${expected}`, () => {
    const forms = conventions.cut(expected.replaceAll("|", "")).map(({ form }) => form);
    assert.deepEqual(forms, expected.split(/[ |]/));
  });
}

for (const [original, typed, words, expected, language] of [
  ["she open it", "She opened it", "open", "opened"],
  ["open fiel", "open the file.", "fiel", "file"],
  ["I do|nt see", "I don't see", "nt", "n't"],
  ["i m here", "I'm here", "m", "'m"],
  ["i|m here", "I'm here", "m", "'m"],
  ["i|m here", "I'm here", "i", "I"],
  ["it|'s tail", "its tail", "it 's", "its"],
  ["an emial", "an e-mail", "emial", "e-mail"],
  ["has 16|GBB", "has 16GB", "GBB", "GB"],
  ["le anti virus", "l'anti virus", "le", "l'", "fr"],
  ["prix de le pain", "prix du pain", "de le", "du", "fr"],
  ["le systeme 😀", "le système 😀", "systeme", "système", "fr"],
  ["she open it", "She open it", "open", undefined],
]) {
  test(`“${words}” in “${original}” is offered ${expected}`, () => {
    const { annotation, span } = typing(original, typed, words, language);
    assert.equal(typedInstead(annotation.comparison, span), expected);
  });
}

for (const [original, typed, pieces, expected, language] of [
  ["the fire wall", "the firewall.", "fire wall", "firewall"],
  ["the the fire wall w/ it", "the firewall with the key", "fire wall", "firewall"],
  ["it 's tail", "its tail", "it 's", "its"],
  ["it|'s tail", "its tail", "it 's", "its"],
  ["le pare feu", "le pare-feu", "pare feu", "pare-feu", "fr"],
  ["le pare feu", "le pare-feu", "pare feu", "pare-feu"],
  ["le anti virus", "l'antivirus", "anti virus", "antivirus", "fr"],
  ["the fire wall", "the fire walls", "fire wall", undefined],
  ["teh web site", "the web site", "web site", undefined],
]) {
  test(`B on “${original}” typed as “${typed}” offers ${expected}`, () => {
    const { annotation, span } = typing(original, typed, pieces, language);
    assert.equal(typedWhole(annotation.comparison, span, pieces.split(" ")), expected);
  });
}

for (const [original, typed, word, [first, ...rest], language] of [
  ["Its fine", "It's fine", "Its", ["It", "'s"]],
  ["jai vu", "J'ai vu", "jai", ["J'", "ai"], "fr"],
  ["à lecole", "à l'école", "lecole", ["l'", "école"], "fr"],
  ["helps alot", "helps a lot", "alot", ["a", "lot"]],
  ["froze afterI left", "froze after I left", "afterI", ["after", "I"]],
  ["bad imo", "bad in my opinion", "imo", ["in", "my", "opinion"]],
]) {
  test(`“${word}” is offered “${first}”, and D the rest`, () => {
    const { annotation, selection, span } = typing(original, typed, word, language);
    assert.equal(typedInstead(annotation.comparison, span), first);
    annotation.select(selection);
    annotation.apply(markReplaced(annotation.tree, selection, "S", first));
    rest.forEach((missing, index) => {
      assert.equal(typedBetween(annotation.comparison, span.end + index, "after"), missing);
      const token = { word: missing, label: "T" };
      annotation.apply(insertMissing(annotation.tree, annotation.selection, "after", token));
    });
    assert.deepEqual([annotation.text, annotation.agreement], [typed, "agree"]);
  });
}

test("a missing token is prefilled with the typed one next to the selection", () => {
  const annotation = flat("open file now");
  annotation.type("open the new file now.");
  const between = (position, side) => typedBetween(annotation.comparison, position, side);
  assert.deepEqual(
    [between(1, "after"), between(1, "before"), between(2, "before"), between(3, "after")],
    ["the", "new", undefined, "."],
  );
});
