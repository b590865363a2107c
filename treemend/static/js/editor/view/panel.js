/** A section of the column beside the tree. */

import { byId } from "./dom.js";
/** @import { Canvas } from "./canvas.js" */

export class Panel {
  #section;
  #field;
  #canvas;

  /**
   * @param {string} id of a section in `#panels`, with a button of the class `close`
   * @param {HTMLElement} field what takes the focus when it opens. Esc gives that back to the tree
   * @param {Canvas} canvas
   */
  constructor(id, field, canvas) {
    this.#section = byId(id);
    this.#field = field;
    this.#canvas = canvas;
    this.#section.querySelector(".close")?.addEventListener("click", () => this.toggle());
    this.#section.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      canvas.focus();
    });
  }

  get isOpen() {
    return !this.#section.hidden;
  }

  /** Show it, leaving the focus where it is. */
  reveal() {
    this.#section.hidden = false;
  }

  toggle() {
    this.#section.hidden = this.isOpen;
    (this.isOpen ? this.#field : this.#canvas).focus();
  }
}
