/** The choice between this page's version and a newer one on the server. */

import { fromJson } from "../core/tree.js";
import { cached } from "../reacting.js";
import { byId, html } from "./dom.js";
import { Drawing } from "./drawing.js";
/** @import { Content } from "../core/annotation.js" */
/** @import { Editor } from "../editor.js" */

/**
 * @param {string} id
 * @param {Content} content
 */
function preview(id, content) {
  const drawing = new Drawing(fromJson(content.tree));
  drawing.resize(0.75);
  const tree = html(
    "div",
    { class: "preview", tabindex: 0, role: "img", "aria-label": "Tree" },
    drawing.element,
  );
  byId(id).replaceChildren(html("p", {}, content.corrected_text), tree);
}

/** @param {Editor} editor */
export function mountConflict(editor) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("conflict"));
  const theirs = () => {
    const { failure } = editor.draft;
    return failure?.kind === "conflict" && !editor.busy ? failure.task : null;
  };

  const offer = () => {
    const task = theirs();
    // An open prompt goes first, since its answer changes the version on this page.
    if (!task || document.querySelector("dialog[open]")) return;
    preview("conflict-mine", editor.annotation.content);
    preview("conflict-theirs", task);
    dialog.showModal();
  };

  /** @param {boolean} takeTheirs */
  const choose = (takeTheirs) => {
    const task = theirs();
    if (!task) return;
    editor.draft.resolve(task);
    editor.change((annotation) => takeTheirs && annotation.replaceWith(task));
    dialog.close();
  };

  byId("keep-mine").addEventListener("click", () => choose(false));
  byId("take-theirs").addEventListener("click", () => choose(true));
  document.addEventListener("close", offer, { capture: true }); // Also this one: Esc is no choice.
  editor.subscribe(cached(() => [theirs()], offer));
}
