/** The dialog that lists every command with its keys. */

import { GROUPS, perform } from "../commands/table.js";
import { shownKey } from "../keys.js";
import { byId, html } from "./dom.js";
/** @import { Context } from "../commands/behaviour.js" */

/**
 * Returns a function that opens the help.
 * @param {Context} context
 */
export function mountHelp(context) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("help"));
  const { picking, hopping, adjudicating, ...others } = GROUPS;
  const first = context.editor.task.mode === "adjudication" ? [adjudicating] : [];
  const groups = [...first, ...Object.values(others), hopping, picking];
  const sections = groups.map(({ title, commands }) => {
    const rows = commands.flatMap(({ title, keys, keysShown = keys }) => [
      html("dt", {}, title),
      html("dd", {}, ...keysShown.map((key) => html("kbd", {}, shownKey(key)))),
    ]);
    return html("section", {}, html("h3", {}, title), html("dl", {}, ...rows));
  });
  byId("help-keys").append(...sections);
  byId("help-tour").addEventListener("click", () => perform("tour", context));
  return () => dialog.showModal();
}
