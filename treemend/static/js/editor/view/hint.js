/** The line under the tree, which says what is selected and what can be done next. */

import { meaningOf } from "../core/labels.js";
import { MARK_NAMES } from "../core/marks.js";
import { selectedLeaves, selectedPhrase, selectedWord } from "../core/selection.js";
import { isLeaf, leavesIn, placeOf } from "../core/tree.js";
import { byId, html, quoted, whenChanged } from "./dom.js";
/** @import { Tree } from "../core/tree.js" */
/** @import { Editor } from "../editor.js" */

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
 * What is going on, and advice.
 * @param {Editor} editor
 * @returns {[string, string]}
 */
function hint(editor) {
  const { tree, selection, passing } = editor;
  if (passing.notice) return [passing.notice, ""];
  if (!selection)
    return ["", "Click a word or a label to select it, or drag across several words."];
  const words = quoted(selectedLeaves(tree, selection));
  if (passing.attaching) {
    const { aimed } = passing.attaching;
    const target = aimed && `${aimed.label} ${quoted(leavesIn(tree, placeOf(tree, aimed.id)))}`;
    const advice = "Pick a lit phrase with the mouse, or with ← → and Enter. Esc cancels.";
    return [`Attach ${words} to ${target ?? "…"}`, advice];
  }
  const node = selectedPhrase(tree, selection) ?? selectedWord(tree, selection);
  if (!node) return [words, "Press A to put a bracket round these words."];
  const advice = isLeaf(node)
    ? "Double-click the tag to change it, or drag it up to another phrase."
    : "Double-click to relabel, or drag it to another phrase.";
  return [`${words} ${describe(editor, node)}`, advice];
}

/** @param {Editor} editor */
export function mountHint(editor) {
  const line = byId("hint");
  const show = () => {
    const [state, advice] = hint(editor);
    line.replaceChildren(html("b", {}, state), html("span", { class: "muted" }, advice));
    line.classList.toggle("noticing", editor.passing.notice !== "");
  };
  editor.subscribe(whenChanged(() => [editor.tree, editor.selection, editor.passing], show));
}
