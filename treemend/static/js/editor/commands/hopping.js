/** Reaching words by letters that appear on them: the keyboard's drag. */

import { selectedSpan, selecting } from "../core/selection.js";
import { phrasesOver } from "../core/spans.js";
import { survey } from "../core/tree.js";
import { bracket } from "./brackets.js";
/** @import { Tree } from "../core/tree.js" */
/** @import { Command, Context } from "./behaviour.js" */

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/**
 * Each leaf's letters, in alphabetical order. None are the beginning of another's.
 * @param {Tree} tree
 * @returns {Map<Tree, string>}
 */
export function lettersOf(tree) {
  const { leaves } = survey(tree);
  const codes = [...ALPHABET];
  while (codes.length < leaves.length) {
    const at = codes.findLastIndex(({ length }) => length === codes[0].length);
    codes.splice(at, 1, ...ALPHABET.map((letter) => codes[at] + letter));
  }
  return new Map(leaves.map((leaf, at) => [leaf, codes[at]]));
}

/**
 * Several words get a bracket or, if they have one, it is selected.
 * @param {Context} context
 * @param {import("../core/selection.js").Selection} selection
 * @param {boolean} onlySelect
 */
function land(context, selection, onlySelect) {
  const { editor } = context;
  const { tree } = editor;
  editor.select(selection);
  if (onlySelect || selection.anchor === selection.focus) return;
  const [phrase] = phrasesOver(tree, selectedSpan(tree, selection));
  return phrase ? editor.select(selecting(phrase)) : bracket({ ...context, tree, selection });
}

/** @type {Command["run"]} */
function takeLetter(context, _rank, key = "") {
  const { editor } = context;
  const { typed: earlier = "", hasFirst = false } = editor.passing.hop ?? {};
  const typed = earlier + key.slice(-1);
  const [leaf, code] = [...lettersOf(editor.tree)].find(([, code]) => code.startsWith(typed)) ?? [];
  if (!leaf || code !== typed) return editor.show({ hop: { typed: leaf ? typed : "", hasFirst } });
  if (hasFirst && editor.selection) {
    const words = { anchor: editor.selection.anchor, focus: leaf.id };
    return land(context, words, key.startsWith("Shift+"));
  }
  editor.annotation.select(selecting(leaf));
  return editor.show({ hop: { typed: "", hasFirst: true } });
}

/** @type {Command} */
export const HOP = {
  id: "hop",
  title: "Hop: show a letter on each word",
  keys: ["H"],
  run: ({ editor }) => editor.show({ hop: { typed: "", hasFirst: false } }),
};

/** @type {Command[]} */
export const HOPPING = [
  {
    id: "letter",
    title: "The first word, then the last: bracket them, or select their phrase",
    keys: ALPHABET.flatMap((letter) => [letter, `Shift+${letter}`]),
    keysShown: ["A–Z"],
    enabled: ({ passing }) => passing.hop !== null,
    run: takeLetter,
  },
];
