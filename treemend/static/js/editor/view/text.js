/** The corrected-text field, and the line that compares it with the marks. */

import { spell } from "../core/spelling.js";
import { survey } from "../core/tree.js";
import { button, byId, html, whenChanged } from "./dom.js";
/** @import { Difference } from "../core/comparison.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Canvas } from "./canvas.js" */

const MAX_SHOWN = 6;

/**
 * A button that shows a difference and selects its words, or else the word next to it.
 * @param {Difference} difference
 * @param {Editor} editor
 * @param {Canvas} canvas
 */
function differenceButton({ words, typed, end }, editor, canvas) {
  const { leaves } = survey(editor.tree);
  const first = words[0]?.leaf ?? leaves[Math.min(end, leaves.length - 1)];
  const parts = !words.length
    ? ["add ", html("ins", {}, typed)]
    : typed
      ? [html("del", {}, spell(words)), " → ", html("ins", {}, typed)]
      : ["drop ", html("del", {}, spell(words))];
  const attributes = { class: "difference", title: "Select this place in the tree" };
  return button(attributes, () => canvas.jumpTo(first, words.at(-1)?.leaf), ...parts);
}

/**
 * @param {Editor} editor
 * @param {Canvas} canvas
 */
function showAgreement(editor, canvas) {
  const { agreement: state, differences } = editor.annotation;
  const verdict = {
    agree: "✓ The marks and the text agree.",
    spacing: "The marks and the text agree, except in spacing:",
    differ: "The marks do not cover these changes yet:",
  }[state];
  const more = differences.length - MAX_SHOWN;
  byId("agreement").dataset.state = state;
  byId("verdict").textContent = verdict;
  byId("differences").replaceChildren(
    ...differences.slice(0, MAX_SHOWN).map((found) => differenceButton(found, editor, canvas)),
    more > 0 ? `and ${more} more` : "",
  );
}

/**
 * Returns a function that puts the caret in the field.
 * @param {Editor} editor
 * @param {Canvas} canvas
 */
export function mountText(editor, canvas) {
  const field = /** @type {HTMLTextAreaElement} */ (byId("corrected"));
  field.lang = editor.scheme.language;
  field.addEventListener("input", () =>
    editor.change((annotation) => annotation.type(field.value)),
  );
  field.addEventListener("blur", () => editor.annotation.endTyping());
  field.addEventListener("pointerdown", () => editor.annotation.endTyping());
  field.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, isComposing } = event;
    if (!["Enter", "Escape"].includes(key) || ctrlKey || metaKey || isComposing) return;
    event.preventDefault();
    canvas.focus();
  });

  const fitHeight = () => {
    field.style.height = "auto";
    field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
  };
  const show = () => {
    if (field.value !== editor.annotation.text) field.value = editor.annotation.text;
    fitHeight();
    showAgreement(editor, canvas);
  };
  addEventListener("resize", fitHeight);
  editor.subscribe(whenChanged(() => [editor.tree, editor.annotation.text], show));
  editor.subscribe(() => (field.readOnly = editor.busy));
  return () => field.focus();
}
