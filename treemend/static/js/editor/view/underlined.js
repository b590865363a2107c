/** A text field with underlines, which a copy of its text draws from behind. */

import { byId, html } from "./dom.js";
/** @import { Stretch } from "../core/text.js" */

export class Underlined {
  #copy = html("div", { "aria-hidden": "true" });

  /** @param {string} id of a textarea in an element of the class `underlined` */
  constructor(id) {
    this.field = /** @type {HTMLTextAreaElement} */ (byId(id));
    this.field.before(this.#copy);
  }

  /**
   * The copy also gives the field its height.
   * @param {string} text
   * @param {readonly Stretch[]} stretches in order
   */
  show(text, stretches) {
    if (this.field.value !== text) this.#replaceText(text);
    let shown = 0;
    const parts = stretches.flatMap(({ from, to }) => {
      if (from < shown) return [];
      const before = text.slice(shown, from);
      shown = to;
      return [before, html("u", {}, text.slice(from, to))];
    });
    this.#copy.replaceChildren(...parts, `${text.slice(shown)} `);
  }

  /**
   * The caret stays with the words round it.
   * @param {string} text
   */
  #replaceText(text) {
    const { field } = this;
    const { value, selectionStart: caret } = field;
    const moved = text.startsWith(value.slice(0, caret))
      ? caret
      : caret + text.length - value.length;
    field.value = text;
    if (field === document.activeElement)
      field.selectionStart = field.selectionEnd = Math.max(0, moved);
  }
}
