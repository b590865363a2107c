/** The dialog that lists every command with its keys. */

import { GROUPS } from "../commands.js";
import { shownKey } from "../keys.js";
import { byId, html } from "./dom.js";

/** Returns a function that opens the help. */
export function mountHelp() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("help"));
  const { attaching, ...others } = GROUPS;
  const sections = [...Object.values(others), attaching].map(({ title, commands }) => {
    const rows = commands.flatMap((command) => [
      html("dt", {}, command.title),
      html("dd", {}, ...command.keys.map((key) => html("kbd", {}, shownKey(key)))),
    ]);
    return html("section", {}, html("h3", {}, title), html("dl", {}, ...rows));
  });
  byId("help-keys").append(...sections);
  return () => dialog.showModal();
}
