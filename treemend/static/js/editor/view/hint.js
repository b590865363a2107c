/** The line under the tree, which says what is selected and what can be done next. */

import { meaningOf } from "../core/labels.js";
import { MARK_NAMES } from "../core/marks.js";
import { typedBetween, typedInstead } from "../core/offers.js";
import { selectedLeaves, selectedPhrase, selectedSpan, selectedWord } from "../core/selection.js";
import { isLeaf, leavesIn, placeOf } from "../core/tree.js";
import { byId, html, quoted, whenChanged } from "./dom.js";
/** @import { Selection } from "../core/selection.js" */
/** @import { Tree } from "../core/tree.js" */
/** @import { Editor } from "../editor.js" */

const INTRODUCTION =
  "Correct the text, mark each change on its word, mend the tree, then submit. " +
  "Click a word or label to select it, or drag across words.";

/**
 * @param {Editor} editor
 * @param {Tree} node
 */
function describe({ scheme }, node) {
  const meaning = meaningOf(scheme, isLeaf(node) ? "tag" : "label", node.label);
  const name = meaning ? `${node.label} (${meaning})` : node.label;
  return node.suffix ? `${name}, marked ${node.suffix}: ${MARK_NAMES[node.suffix]}` : name;
}

/**
 * How to mark what the annotator typed at the selection, or "" if nothing there awaits a mark.
 * @param {Editor} editor
 * @param {Selection} selection
 */
function markingAdvice({ tree, annotation: { comparison, differences } }, selection) {
  const span = selectedSpan(tree, selection);
  const leaves = leavesIn(tree, span);
  if (differences.some(({ words }) => words.some(({ leaf }) => leaves.includes(leaf)))) {
    const typed = typedInstead(comparison, span);
    return typed
      ? `The text has “${typed}” here. Choose the kind of error above.`
      : "The text leaves this out. Press X to mark it as extra.";
  }
  const before = typedBetween(comparison, span.start, "before");
  if (before) return `The text adds “${before}” before this. Press D to insert it.`;
  const after = typedBetween(comparison, span.end, "after");
  return after ? `The text adds “${after}” after this. Press Shift+D to insert it.` : "";
}

/**
 * What is going on, and advice.
 * @param {Editor} editor
 * @returns {[string, string]}
 */
function hint(editor) {
  const { tree, selection, passing } = editor;
  if (passing.notice) return [passing.notice, ""];
  if (!selection) return ["", INTRODUCTION];
  const words = quoted(selectedLeaves(tree, selection));
  if (passing.attaching) {
    const { aimed } = passing.attaching;
    const target = aimed && `${aimed.label} ${quoted(leavesIn(tree, placeOf(tree, aimed.id)))}`;
    const advice = "Pick a lit phrase with the mouse, or with ← → and Enter. Esc cancels.";
    return [`Attach ${words} to ${target ?? "…"}`, advice];
  }
  const node = selectedPhrase(tree, selection) ?? selectedWord(tree, selection);
  const marking = selectedPhrase(tree, selection) ? "" : markingAdvice(editor, selection);
  if (!node) return [words, marking || "Press A to put a bracket round these words."];
  const advice = isLeaf(node)
    ? "Double-click the tag to change it, or drag it up to another phrase."
    : "Double-click to relabel, or drag it to another phrase.";
  return [`${words} ${describe(editor, node)}`, marking || advice];
}

/** @param {Editor} editor */
export function mountHint(editor) {
  const line = byId("hint");
  const show = () => {
    const [state, advice] = hint(editor);
    line.replaceChildren(html("b", {}, state), html("span", { class: "muted" }, advice));
    line.classList.toggle("noticing", editor.passing.notice !== "");
  };
  editor.subscribe(
    whenChanged(
      () => [editor.tree, editor.annotation.text, editor.selection, editor.passing],
      show,
    ),
  );
}
