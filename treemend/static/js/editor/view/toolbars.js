/** Buttons for commands. Each `data-commands` element of the page gets those of its group. */

import { COMMANDS, GROUPS, isEnabled, perform } from "../commands/table.js";
import { shownKey } from "../keys.js";
import { cached } from "../reacting.js";
import { button, html } from "./dom.js";
/** @import { Command, Context } from "../commands/behaviour.js" */

/** The groups whose buttons are used often enough to show their keys. */
const WITH_KEYS = ["brackets", "marks"];

/** @param {string} key */
export const keyCap = (key) =>
  html("kbd", { "aria-hidden": "true" }, shownKey(key).replace("Shift+", "⇧"));

/** @type {(context: Context, id: string, rank?: number) => () => void} */
const performing = (context, id, rank) => () => {
  context.canvas.focus();
  perform(id, context, rank);
};

/**
 * A small button that runs a command and shows its key.
 * @param {Context} context
 * @param {string} id
 * @param {string} text
 * @param {number} [rank]
 */
export function keyedButton(context, id, text, rank) {
  const { keys = [] } = COMMANDS.find((command) => command.id === id) ?? {};
  const key = keyCap(keys[rank ?? 0] ?? keys[0]);
  return button({ class: "chip", "data-command": id }, performing(context, id, rank), key, text);
}

/**
 * @param {Command} command
 * @param {Context} context
 * @param {boolean} withKey
 */
function commandButton(command, context, withKey) {
  const { editor } = context;
  const { id, title, keys, button: name = "" } = command;
  const element = button(
    { "data-command": id, title: `${title} (${shownKey(keys[0])})` },
    performing(context, id),
    withKey ? keyCap(keys[0]) : "",
    name,
  );
  if (command.suffix) element.dataset.suffix = command.suffix;
  if (name.length === 1) element.ariaLabel = title;
  element.classList.toggle("primary", id === "submit");
  // A disabled button still answers a click, by saying what it needs.
  const state = () => [!isEnabled(command, editor), command.active?.(editor)];
  const show = () => {
    const [disabled, pressed] = state();
    element.ariaDisabled = `${disabled}`;
    if (command.active) element.ariaPressed = `${pressed}`;
  };
  editor.subscribe(cached(state, show));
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
