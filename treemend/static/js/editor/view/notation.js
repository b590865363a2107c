/** The panel with the tree as bracket text. Text that is not a tree yet stays as it was typed. */

import { writeNotation } from "../core/notation.js";
import { successor } from "../core/tree.js";
import { cached } from "../reacting.js";
import { byId } from "./dom.js";
import { Panel } from "./panel.js";
import { Underlined } from "./underlined.js";
/** @import { Editor } from "../editor.js" */
/** @import { Canvas } from "./canvas.js" */

/**
 * @param {Editor} editor
 * @param {string} text
 */
function read(editor, text) {
  const json = editor.sheet.unread.read(text);
  if (!json) return editor.show({});
  const tree = successor(json, editor.tree);
  editor.change((annotation) => annotation.apply({ tree }, "brackets"));
}

/**
 * Returns a function that opens or closes the panel.
 * @param {Editor} editor
 * @param {Canvas} canvas
 */
export function mountNotation(editor, canvas) {
  const underlined = new Underlined("notation-text");
  const { field } = underlined;
  const panel = new Panel("notation", field, canvas);
  /** Whether the tree is changing because of what is typed here, which then keeps its layout. */
  let typing = false;

  const show = () => {
    const unread = editor.sheet.unread.fault;
    if (unread) panel.reveal();
    if (!panel.isOpen) return;
    const text = unread?.text ?? (typing ? field.value : writeNotation(editor.tree));
    underlined.show(text, unread ? [unread.error] : []);
    field.ariaInvalid = `${unread !== null}`;
    byId("notation-fault").hidden = !unread;
    const line = text.slice(0, unread?.error.from).split("\n").length;
    byId("notation-error").textContent = unread && `Line ${line}: ${unread.error.message}`;
  };

  field.addEventListener("input", () => {
    typing = true;
    read(editor, field.value);
    show();
    typing = false;
  });
  byId("notation-show").addEventListener("click", () => {
    const { from = 0, to = 0 } = editor.sheet.unread.fault?.error ?? {};
    field.focus();
    field.setSelectionRange(from, to);
  });
  byId("notation-discard").addEventListener("click", () => {
    editor.sheet.unread.discard();
    editor.show({});
    field.focus();
  });
  field.addEventListener("keydown", (event) => {
    // Text that is not a tree is in no history but the field's own.
    if (editor.sheet.unread.fault && /^[zy]$/i.test(event.key)) event.stopPropagation();
  });
  editor.subscribe(cached(() => [editor.tree, editor.sheet.unread.fault], show));
  editor.subscribe(() => (field.readOnly = editor.busy));
  return () => {
    panel.toggle();
    show();
  };
}
