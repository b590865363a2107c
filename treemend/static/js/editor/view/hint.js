/** The line under the tree, which says what is selected and what can be done with it. */

import { choicesFor } from "../core/choices.js";
import { meaningOf } from "../core/labels.js";
import { MARK_NAMES } from "../core/marks.js";
import { selectedLeaves, selectedPhrase, selectedWord } from "../core/selection.js";
import { quoted } from "../core/spelling.js";
import { isEmptyElement, isLeaf, leavesIn, placeOf } from "../core/tree.js";
import { cached } from "../reacting.js";
import { choiceMeaning, choiceName } from "./chips.js";
import { byId, html } from "./dom.js";
import { keyedButton } from "./toolbars.js";
/** @import { Context } from "../commands/behaviour.js" */
/** @import { Tree } from "../core/tree.js" */
/** @import { Editor } from "../editor.js" */

const INTRODUCTION =
  "Drag across words to bracket them. Drag a label to re-attach it, or rest on it to change or delete it.";
const HOP_END =
  "Type the last word’s letter to bracket, with Shift to select only, or the same letter to stay.";

/**
 * @param {Editor} editor
 * @param {Tree} node
 */
function describe(editor, node) {
  const { scheme, advice, tree } = editor;
  if (isEmptyElement(node)) {
    return scheme.empty_elements[node.word?.replace(/-\d+$/, "") ?? ""] ?? "empty element";
  }
  const meaning = meaningOf(scheme, isLeaf(node) ? "tag" : "label", node.label);
  const chance = editor.doubts().includes(node) ? advice.chance(placeOf(tree, node.id)) : undefined;
  return [
    meaning ? `${node.label}, ${meaning}` : node.label,
    node.suffix && `marked ${node.suffix}: ${MARK_NAMES[node.suffix]}`,
    chance !== undefined && `the parser is ${Math.round(100 * chance)}% sure`,
  ]
    .filter(Boolean)
    .join("; ");
}

/**
 * What is going on, and more about it.
 * @param {Editor} editor
 * @returns {[string, string]}
 */
function hint(editor) {
  const { tree, selection, passing } = editor;
  if (passing.alert || passing.notice) return [passing.alert || passing.notice, ""];
  if (passing.preview) return ["Preview", "This is the tree with the other reading."];
  if (passing.hop && !passing.hop.hasFirst) return ["Hop", "Type a word’s letter. Esc cancels."];
  if (!selection) return ["", INTRODUCTION];
  const words = quoted(selectedLeaves(tree, selection));
  if (passing.hop) return [`From ${words}`, HOP_END];
  if (passing.picking) {
    const { verb, aimed } = passing.picking;
    const target = aimed && `${aimed.label} ${quoted(leavesIn(tree, placeOf(tree, aimed.id)))}`;
    const advice = "Pick a lit phrase with the mouse, or with ← → and Enter. Esc cancels.";
    return [`${verb} ${words} to ${target ?? "…"}`, advice];
  }
  const node = selectedPhrase(tree, selection) ?? selectedWord(tree, selection);
  return [words, node ? describe(editor, node) : "Bracket these words as"];
}

/** @param {Context} context */
function choiceButtons(context) {
  const { tree, selection, passing, advice, scheme } = context.editor;
  if (!selection || Object.values(passing).some(Boolean)) return [];
  return choicesFor(tree, selection, advice).map((choice, rank) => {
    const element = keyedButton(context, "choose", choiceName(choice), rank);
    element.title = choiceMeaning(scheme, choice);
    return element;
  });
}

/** @param {Context} context */
export function mountHint(context) {
  const { editor } = context;
  const show = () => {
    const [state, more] = hint(editor);
    const { alert, notice } = editor.passing;
    byId("hint").replaceChildren(html("b", {}, state), html("span", { class: "muted" }, more));
    byId("choices").replaceChildren(...choiceButtons(context));
    byId("selection-line").dataset.tone = alert ? "alert" : notice ? "notice" : "";
  };
  editor.subscribe(
    cached(() => [editor.tree, editor.selection, editor.passing, editor.advice], show),
  );
}
