/** Turns key presses into commands. */

import { COMMANDS, perform } from "./commands.js";
/** @import { Context } from "./commands.js" */

/** @type {Record<string, string>} */
const SHOWN = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  Delete: "Del",
  PageUp: "PgUp",
  PageDown: "PgDn",
};

/**
 * A key press as the command table names it. Shift is ignored on signs, since layouts differ in
 * which of them need it, and Caps Lock makes no difference.
 * @param {Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">} event
 */
export function keyName({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const sign = /^\P{L}$/u.test(key);
  const name = key.length === 1 ? key.toUpperCase() : key;
  const parts = [
    altKey && "Alt",
    (ctrlKey || metaKey) && "Mod",
    shiftKey && !sign && "Shift",
    name,
  ];
  return parts.filter(Boolean).join("+");
}

/**
 * A key's name as the annotator reads it.
 * @param {string} name
 */
export function shownKey(name) {
  const modifier = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
  return name.replace("Mod", modifier).replace(/\w+$/, (key) => SHOWN[key] ?? key);
}

/** @param {Context} context */
export function listenToKeys(context) {
  document.addEventListener("keydown", (event) => {
    const { target, defaultPrevented, isComposing } = event;
    if (defaultPrevented || isComposing || document.querySelector("dialog[open]")) return;
    const name = keyName(event);
    const typing = target instanceof HTMLTextAreaElement && !name.startsWith("Mod+");
    const pressing = name === "Enter" && target instanceof Element && target.matches("a, button");
    const commands = COMMANDS.filter(({ keys }) => keys.includes(name));
    if (typing || pressing || !commands.length) return;
    event.preventDefault();
    // A held key must not submit sentences that nobody has seen.
    if (!(event.repeat && name === "Mod+Enter")) perform(commands, context);
  });
}
