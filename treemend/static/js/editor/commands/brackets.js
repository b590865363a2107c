/** Editing brackets, labels and tags. */

import * as edits from "../core/brackets.js";
import { bracketChoices } from "../core/choices.js";
import { antecedents, coindex, emptyElement, selectedEmpty } from "../core/empties.js";
import { choicesOf, matching, suggest, toggleFunctionTag } from "../core/labels.js";
import { insertBeside } from "../core/marks.js";
import { selectedPhrase } from "../core/selection.js";
import { askLabel, onAnything, onSelection, wordsOf } from "./behaviour.js";
/** @import { Side } from "../core/marks.js" */
/** @import { Selection } from "../core/selection.js" */
/** @import { Tree } from "../core/tree.js" */
/** @import { Command, Selected } from "./behaviour.js" */

const NO_PHRASE = { value: "∅", meaning: "bare, without a phrase of its own" };

/** @type {(tree: Tree, selection: Selection) => Tree | undefined} */
const firstLabelled = (tree, selection) => edits.labelled(tree, selection)[0];

/** @param {Selected} context */
async function bracketAs(context) {
  const label = await askLabel(context, "label", `Bracket ${wordsOf(context)} as`, "");
  if (label) context.editor.editSelection((tree, at) => edits.addBracket(tree, at, label));
}

/**
 * Without the parser's advice, this asks for the label.
 * @param {Selected} context
 */
export function bracket(context, rank = 0) {
  const { editor, tree, selection } = context;
  const choice = bracketChoices(tree, selection, editor.advice)[rank];
  return choice ? editor.apply(choice.edit()) : bracketAs(context);
}

/** @param {Selected} context */
async function changeLabel(context) {
  const { editor, tree, selection } = context;
  const kind = selectedPhrase(tree, selection) ? "label" : "tag";
  const title = `${kind === "tag" ? "Tag" : "Label"} of ${wordsOf(context)}`;
  const label = await askLabel(context, kind, title, firstLabelled(tree, selection)?.label ?? "");
  if (label) editor.editSelection((tree, at) => edits.relabel(tree, at, label));
}

/** @param {Selected} context */
async function changeFunction({ editor, prompt, tree, selection }) {
  const label = firstLabelled(tree, selection)?.label ?? "";
  const tags = choicesOf(editor.scheme.function_tags);
  const title = `Function tag to add to ${label}, or to take off`;
  const tag = await prompt.choose(title, "", (query) => matching(tags, query));
  if (tag)
    editor.editSelection((tree, at) => edits.relabel(tree, at, toggleFunctionTag(label, tag)));
}

/** @param {Selected} context */
function reattach({ editor, tree, selection }) {
  const targets = edits.attachmentTargets(tree, selection);
  const aimed = targets.find((target) => target !== tree) ?? tree;
  if (targets.length)
    editor.show({ picking: { verb: "Attach", targets, aimed, finish: edits.attach } });
  else editor.show({ notice: "This can go nowhere else without changing the order of the words." });
}

/** @param {Selected} context */
function deleteBracket({ editor, tree, selection }) {
  const phrase = selectedPhrase(tree, selection);
  if (phrase && edits.canDelete(phrase)) editor.apply(edits.deleteBracket(tree, phrase));
  else editor.show({ notice: "This bracket carries the M mark. Clear M first." });
}

/**
 * @param {Side} side
 * @param {string} key
 * @returns {Command}
 */
const insertingEmpty = (side, key) => ({
  id: `empty-${side}`,
  title: `Insert an empty element ${side}`,
  keys: [key],
  ...onSelection(
    "words or a phrase, in a scheme that has empty elements",
    (_tree, _selection, { scheme }) => choicesOf(scheme.empty_elements).length,
    async (context) => {
      const { editor, prompt } = context;
      const forms = choicesOf(editor.scheme.empty_elements);
      const title = `Empty element ${side} ${wordsOf(context)}`;
      const form = await prompt.choose(title, "", (query) => matching(forms, query));
      if (!form) return;
      const label = await prompt.choose(`Phrase over ${form}`, "", (query) => [
        ...matching([NO_PHRASE], query),
        ...suggest(editor.scheme, "label", query),
      ]);
      if (!label) return;
      const node = emptyElement(form, label === NO_PHRASE.value ? "" : label);
      editor.editSelection((tree, at) => insertBeside(tree, at, side, node));
    },
  ),
});

/** @param {Selected} context */
function startCoindexing({ editor, tree, selection }) {
  const empty = selectedEmpty(tree, selection);
  if (!empty) return;
  const targets = antecedents(tree, empty);
  /** @type {(tree: Tree, selection: Selection, phrase: Tree) => edits.Edit} */
  const finish = (tree, _selection, phrase) => coindex(tree, empty, phrase);
  editor.show({ picking: { verb: "Link", targets, aimed: null, finish } });
}

/** @type {Command[]} */
export const BRACKETS = [
  {
    id: "add-bracket",
    title: "Bracket, with the parser’s label",
    keys: ["A"],
    button: "Bracket",
    ...onAnything(bracket),
  },
  { id: "bracket-as", title: "Bracket as…", keys: ["Shift+A"], ...onAnything(bracketAs) },
  {
    id: "relabel",
    title: "Change the label or POS tag…",
    keys: ["L", "Enter"],
    button: "Label",
    ...onSelection("a word or a phrase", firstLabelled, changeLabel),
  },
  {
    id: "reattach",
    title: "Re-attach to another phrase",
    keys: ["R"],
    button: "Re-attach",
    ...onAnything(reattach),
  },
  {
    id: "delete-bracket",
    title: "Delete the bracket",
    keys: ["Delete", "Backspace"],
    button: "Delete",
    ...onSelection("a phrase, by its label", selectedPhrase, deleteBracket),
  },
  {
    id: "function-tag",
    title: "Add or remove a function tag…",
    keys: ["Shift+L"],
    ...onSelection(
      "a word or a phrase, in a scheme that has function tags",
      (tree, at, { scheme }) => firstLabelled(tree, at) && choicesOf(scheme.function_tags).length,
      changeFunction,
    ),
  },
  insertingEmpty("before", "Q"),
  insertingEmpty("after", "Shift+Q"),
  {
    id: "coindex",
    title: "Co-index the empty element with a phrase",
    keys: ["J"],
    ...onSelection("an empty element", selectedEmpty, startCoindexing),
  },
];
