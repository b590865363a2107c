/** The small dialog beside the selection that asks for a few words, or for a label from a list. */

import { opening } from "../core/labels.js";
import { GAP, byId, html } from "./dom.js";
/** @import { Choice } from "../core/labels.js" */
/** @import { Canvas } from "./canvas.js" */

/** @param {string} token */
function objectionToShape(token) {
  if (!token) return "Type a token, or press Esc to cancel.";
  return /\s/.test(token) ? "Give one token here. For several, press Esc and then E." : "";
}

export class Prompt {
  #dialog = /** @type {HTMLDialogElement} */ (byId("prompt"));
  #input = /** @type {HTMLInputElement} */ (byId("prompt-input"));
  #list = byId("prompt-choices");
  #note = byId("prompt-note");
  #canvas;

  /** @param {Canvas} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /**
   * Resolves to the text, or to null if cancelled.
   * @param {string} title
   * @param {string} initial
   * @param {(text: string) => string} objection why a text will not do, or "" if it will
   */
  askText(title, initial, objection = () => "") {
    this.#showList(false);
    this.#note.textContent = "";
    return this.#ask(title, initial, () => {
      const text = this.#input.value.trim();
      this.#note.textContent = objection(text);
      return this.#note.textContent ? null : text;
    });
  }

  /**
   * Resolves to one token, or to null if cancelled.
   * @param {string} title
   * @param {string} initial
   * @param {(token: string) => string} objection why a token will not do, or "" if it will
   */
  askToken(title, initial, objection = () => "") {
    return this.askText(title, initial, (token) => objectionToShape(token) || objection(token));
  }

  /**
   * Resolves to the value of a choice, or to null if cancelled.
   * @param {string} title
   * @param {string} initial
   * @param {(query: string) => Choice[]} suggest
   */
  async choose(title, initial, suggest) {
    /** @type {Choice[]} */
    let choices = [];
    let active = 0;

    /** @param {number} index */
    const activate = (index) => {
      active = index;
      const options = [...this.#list.children];
      options.forEach((option, at) => option.setAttribute("aria-selected", `${at === index}`));
      this.#input.setAttribute("aria-activedescendant", options[index]?.id ?? "");
      options[index]?.scrollIntoView({ block: "nearest" });
    };

    /** @param {Choice[]} offered */
    const offer = (offered) => {
      choices = offered;
      const options = choices.map(({ value, meaning }, index) => {
        const attributes = { id: `choice-${index}`, role: "option" };
        const option = html("li", attributes, html("b", {}, value), html("span", {}, meaning));
        option.addEventListener("click", () => {
          activate(index);
          this.#input.form?.requestSubmit();
        });
        return option;
      });
      this.#list.replaceChildren(...options);
      this.#note.textContent = choices.length ? "" : "The scheme has nothing like that.";
      activate(0);
    };

    const listening = new AbortController();
    const { signal } = listening;
    this.#input.addEventListener("input", () => offer(suggest(this.#input.value)), { signal });
    /** @param {KeyboardEvent} event */
    const step = (event) => {
      const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!direction || !choices.length) return;
      event.preventDefault();
      activate((active + direction + choices.length) % choices.length);
    };
    this.#input.addEventListener("keydown", step, { signal });

    this.#showList(true);
    offer(opening(suggest, initial));
    const chosen = await this.#ask(title, initial, () => choices[active]?.value ?? null);
    listening.abort();
    return chosen;
  }

  /** @param {boolean} shown */
  #showList(shown) {
    this.#list.hidden = !shown;
    byId("prompt-ok").hidden = shown;
    this.#input.setAttribute("aria-expanded", `${shown}`);
    this.#input.removeAttribute("aria-activedescendant");
    this.#input.placeholder = shown ? "Type a name or a meaning" : "";
  }

  /**
   * @param {string} title
   * @param {string} initial
   * @param {() => string | null} read gives the answer, or null to go on asking
   * @returns {Promise<string | null>}
   */
  #ask(title, initial, read) {
    const dialog = this.#dialog;
    byId("prompt-title").textContent = title;
    this.#input.value = initial;
    dialog.showModal();
    this.#input.select();
    this.#list.scrollTop = 0;
    this.#place();

    return new Promise((resolve) => {
      const listening = new AbortController();
      const { signal } = listening;
      /** @param {string | null} answer */
      const finish = (answer) => {
        listening.abort();
        dialog.close();
        this.#canvas.focus();
        resolve(answer);
      };
      /** @param {Event} event */
      const accept = (event) => {
        event.preventDefault();
        const answer = read();
        if (answer !== null) finish(answer);
      };
      dialog.addEventListener("submit", accept, { signal });
      dialog.addEventListener("cancel", () => finish(null), { signal });
      // The dialog itself is hit only through its backdrop.
      dialog.addEventListener("pointerdown", ({ target }) => target === dialog && finish(null), {
        signal,
      });
    });
  }

  /** Below the selection if there is room, else above it. */
  #place() {
    const { left, top, bottom } = this.#canvas.selectionRectangle();
    const { offsetWidth: width, offsetHeight: height, style } = this.#dialog;
    /** @type {(value: number, most: number) => string} */
    const within = (value, most) => `${Math.max(GAP, Math.min(value, most - GAP))}px`;
    const below = bottom + height + 2 * GAP < innerHeight;
    style.left = within(left - GAP, innerWidth - width);
    style.top = below ? within(bottom + GAP, innerHeight - height) : "auto";
    style.bottom = below ? "auto" : within(innerHeight - top + GAP, innerHeight - height);
  }
}
