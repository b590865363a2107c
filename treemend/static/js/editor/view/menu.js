/** The context menu: the commands that can be used on the selection. */

import { GROUPS, isEnabled, perform } from "../commands/table.js";
import { button, byId, html, placeAt } from "./dom.js";
import { keyCap } from "./toolbars.js";
/** @import { Context } from "../commands/behaviour.js" */

/** @type {Record<string, (at: number) => number>} */
const MOVES = { ArrowDown: (at) => at + 1, ArrowUp: (at) => at - 1, Home: () => 0, End: () => -1 };

/**
 * Returns a function that opens the menu at the selection.
 * @param {Context} context
 */
export function mountMenu(context) {
  const { editor, canvas } = context;
  const dialog = /** @type {HTMLDialogElement} */ (byId("menu"));
  const list = byId("menu-items");

  /** @type {(left: number, top: number) => void} */
  const open = (left, top) => {
    const groups = Object.values(GROUPS).flatMap(({ title, commands, inMenu }) => {
      const items = commands
        .filter((command) => inMenu && command.keys[0] !== "1" && isEnabled(command, editor))
        .map(({ id, title, keys }) => {
          const run = () => {
            dialog.close();
            canvas.focus();
            perform(id, context);
          };
          return button(
            { role: "menuitem", tabindex: -1 },
            run,
            title,
            ...keys.slice(0, 1).map(keyCap),
          );
        });
      return items.length ? html("div", { role: "group", "aria-label": title }, ...items) : [];
    });
    list.replaceChildren(...groups);
    dialog.showModal();
    placeAt(dialog, left, top);
    list.querySelector("button")?.focus();
  };

  list.addEventListener("keydown", (event) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    const items = [...list.querySelectorAll("button")];
    const at = items.findIndex((item) => item === document.activeElement);
    items.at(MOVES[event.key](at) % items.length)?.focus();
  });
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!editor.busy && !dialog.open) open(event.clientX, event.clientY);
  });
  return () => {
    const { left, right, top, bottom } = canvas.selectionRectangle();
    if (editor.selection) open(left, bottom);
    else open(right, top);
  };
}
