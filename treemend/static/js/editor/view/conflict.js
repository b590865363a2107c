/** The choice between this page's version and a newer one on the server. */

import { fromJson } from "../core/tree.js";
import { cached } from "../reacting.js";
import { isRecut } from "../sync/draft.js";
import { byId, html } from "./dom.js";
import { Drawing } from "./drawing.js";
/** @import { Content } from "../core/annotation.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Version } from "../sync/api.js" */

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
  const conflict = () => {
    const { failure } = editor.draft;
    return failure?.kind === "conflict" && !editor.busy ? failure : null;
  };
  /** @type {(found: {yours?: Version}) => Content} */
  const mine = ({ yours }) => ({
    ...editor.annotation.content,
    ...(yours && { ...yours, corrected_start: null }),
  });

  const offer = () => {
    const found = conflict();
    // An open prompt goes first, since its answer changes the version on this page.
    if (!found || document.querySelector("dialog[open]")) return;
    preview("conflict-mine", mine(found));
    preview("conflict-theirs", found.task);
    byId("keep-mine").hidden = isRecut(mine(found), found.task);
    dialog.showModal();
  };

  /** @param {boolean} takeTheirs */
  const choose = (takeTheirs) => {
    const found = conflict();
    if (!found) return;
    editor.sheet.goOnFrom(found.task, takeTheirs ? found.task : mine(found));
    editor.notify();
    dialog.close();
  };

  byId("keep-mine").addEventListener("click", () => choose(false));
  byId("take-theirs").addEventListener("click", () => choose(true));
  document.addEventListener("close", offer, { capture: true }); // Also this one: Esc is no choice.
  editor.subscribe(cached(() => [conflict()], offer));
}
