/** Fills each `data-commands` element of the page with the buttons of that group of commands. */

import { GROUPS, isEnabled, perform } from "../commands.js";
import { shownKey } from "../keys.js";
import { button, html } from "./dom.js";
/** @import { Command, Context } from "../commands.js" */

/** The groups whose buttons are used often enough to show their keys. */
const WITH_KEYS = ["brackets", "marks"];

/**
 * @param {Command} command
 * @param {Context} context
 * @param {boolean} withKey
 */
function commandButton(command, context, withKey) {
  const { editor, canvas } = context;
  const key = shownKey(command.keys[0]);
  const element = button(
    { "data-command": command.id, title: `${command.title} (${key})` },
    () => {
      canvas.focus();
      perform([command], context);
    },
    ...(withKey ? [html("kbd", { "aria-hidden": "true" }, key.replace("Shift+", "⇧"))] : []),
    command.button ?? "",
  );
  if (command.suffix) element.dataset.suffix = command.suffix;
  if (command.button?.length === 1) element.setAttribute("aria-label", command.title);
  element.classList.toggle("primary", command.id === "submit");
  // A disabled button still answers a click, by saying what it needs.
  editor.subscribe(() => {
    element.setAttribute("aria-disabled", `${!isEnabled(command, editor)}`);
    if (command.active) element.setAttribute("aria-pressed", `${command.active(editor)}`);
  });
  return element;
}

/** @param {Context} context */
export function mountToolbars(context) {
  for (const [name, { commands }] of Object.entries(GROUPS)) {
    const buttons = commands
      .filter((command) => command.button)
      .map((command) => commandButton(command, context, WITH_KEYS.includes(name)));
    document.querySelector(`[data-commands="${name}"]`)?.append(...buttons);
  }
}
