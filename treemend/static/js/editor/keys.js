/** Turns key presses into commands. */

import { commandsOn, press } from "./commands/table.js";
/** @import { Context } from "./commands/behaviour.js" */

/** @type {Record<string, string>} */
const SHOWN = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  Delete: "Del",
  ContextMenu: "Menu",
  PageUp: "PgUp",
  PageDown: "PgDn",
};

/**
 * A key press as the command table names it. Shift is ignored on signs, since layouts differ in
 * which of them need it, and Caps Lock makes no difference. The keys from 1 to 5 give their digits
 * without Shift on AZERTY too.
 * @param {Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">} event
 */
export function keyName({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  const sign = /^\P{L}$/u.test(key);
  const digit = /^[&é"'(]$/i.test(key) && code.match(/^Digit([1-5])$/)?.[1];
  const name = digit || (key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key);
  const parts = [
    altKey && "Alt",
    (ctrlKey || metaKey) && "Mod",
    shiftKey && !sign && !digit && "Shift",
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

/**
 * Whether the focused element has its own use for a key.
 * @param {EventTarget | null} target
 * @param {string} name
 */
function takesKey(target, name) {
  if (!(target instanceof Element)) return false;
  if (target.matches(".underlined textarea")) return !/^(Mod\+|F2$)/.test(name);
  if (target.matches("a, button")) return name === "Enter" || name === "Space";
  if (target.matches("#context, .scrolling")) return /^Arrow(Up|Down)$/.test(name);
  return target.matches("input, select, textarea");
}

/** @param {Context} context */
export function listenToKeys(context) {
  document.addEventListener("keydown", (event) => {
    const { target, defaultPrevented, isComposing } = event;
    if (defaultPrevented || isComposing || document.querySelector("dialog[open]")) return;
    const name = keyName(event);
    if (takesKey(target, name) || !commandsOn(name).length) return;
    event.preventDefault();
    // A held key must not submit sentences that nobody has seen.
    if (!(event.repeat && name === "Mod+Enter")) press(name, context);
  });
}
