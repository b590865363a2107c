/** The row of suggestions that floats by the pointer: beside a label, or under dragged words. */

import { perform } from "../commands/table.js";
import { choicesFor } from "../core/choices.js";
import { meaningOf } from "../core/labels.js";
import { selecting } from "../core/selection.js";
import { isLeaf, survey } from "../core/tree.js";
import { cached } from "../reacting.js";
import { button, byId, html, placeAt } from "./dom.js";
/** @import { Context } from "../commands/behaviour.js" */
/** @import { Choice } from "../core/choices.js" */
/** @import { Scheme } from "../core/labels.js" */
/** @import { Tree } from "../core/tree.js" */

/** The pointer rests this long on a label before its row shows, so passing over brings none. */
const DWELL_MS = 180;

/** @param {Choice} choice */
export const choiceName = ({ labels }) => labels.join(" › ");

/** @type {(scheme: Scheme, choice: Choice) => string} */
export const choiceMeaning = (scheme, { kind, labels }) =>
  labels.map((label) => meaningOf(scheme, kind, label)).join(" › ");

/**
 * The editable node that an event is on.
 * @param {Context} context
 * @param {Event} event
 */
export function nodeAt({ editor }, { target }) {
  const id =
    target instanceof Element && target.closest(".node:not(.root)")?.getAttribute("data-id");
  return id ? survey(editor.tree).places.get(Number(id))?.node : undefined;
}

/** The labels that a drag across words can end on. */
export class DropRow {
  #element = byId("drop-row");

  /**
   * @param {Choice[]} choices the first goes under the pointer
   * @param {number} x
   * @param {number} top
   */
  show(choices, x, top) {
    const element = this.#element;
    element.replaceChildren(...choices.map((choice) => html("span", {}, choiceName(choice))));
    element.hidden = !choices.length;
    const first = element.firstElementChild?.clientWidth ?? 0;
    // Near the window's right edge, the row runs leftwards.
    const leftwards = x + element.offsetWidth > innerWidth;
    element.classList.toggle("leftwards", leftwards);
    placeAt(element, leftwards ? x + first / 2 - element.offsetWidth : x - first / 2, top);
  }

  /**
   * The rank of the label nearest to the pointer, or -1 while that is above the row.
   * @param {MouseEvent} event
   */
  rankAt({ clientX, clientY }) {
    const element = this.#element;
    if (element.hidden || clientY < element.getBoundingClientRect().top) return -1;
    const distances = [...element.children].map((chip) => {
      const { left, right } = chip.getBoundingClientRect();
      return Math.max(left - clientX, clientX - right);
    });
    return distances.indexOf(Math.min(...distances));
  }

  /** @param {number} rank */
  light(rank) {
    [...this.#element.children].forEach((chip, at) => chip.classList.toggle("lit", at === rank));
  }

  hide() {
    this.#element.hidden = true;
  }
}

/**
 * Offer to delete or relabel the phrase under the pointer, or to change a doubtful tag.
 * @param {Context} context
 */
export function mountHoverRow(context) {
  const { editor, canvas } = context;
  const row = byId("hover-row");
  let timer = 0;
  const hide = () => {
    clearTimeout(timer);
    row.hidden = true;
  };

  /** @type {(node: Tree, label: Element) => void} */
  const show = (node, label) => {
    /** @type {(text: string, title: string, id: string, rank?: number) => HTMLElement} */
    const chip = (text, title, id, rank) => {
      const run = () => {
        hide();
        canvas.jumpTo(node);
        perform(id, context, rank);
      };
      return button({ title, tabindex: -1, "data-chip": id }, run, text);
    };
    row.replaceChildren(
      isLeaf(node) ? "" : chip("×", "Delete the bracket", "delete-bracket"),
      ...choicesFor(editor.tree, selecting(node), editor.advice).map((choice, rank) =>
        chip(choiceName(choice), choiceMeaning(editor.scheme, choice), "choose", rank),
      ),
      chip("…", "Another label", "relabel"),
    );
    row.hidden = false;
    const { left, right, top, height } = label.getBoundingClientRect();
    const leftwards = right + row.offsetWidth > innerWidth;
    row.classList.toggle("leftwards", leftwards);
    placeAt(
      row,
      leftwards ? left - row.offsetWidth + 1 : right - 1,
      top + (height - row.offsetHeight) / 2,
    );
  };

  /** @type {Element | null} */
  let hovered = null;
  canvas.element.addEventListener("pointermove", (event) => {
    const label = event.target instanceof Element ? event.target.closest(".label") : null;
    if (label === hovered) return;
    hovered = label;
    hide();
    const node = nodeAt(context, event);
    if (!node || !label || event.buttons || editor.passing.picking) return;
    if (isLeaf(node) && !editor.doubts().includes(node)) return;
    timer = setTimeout(() => show(node, label), DWELL_MS);
  });
  row.addEventListener("pointerleave", () => {
    hovered = null;
    hide();
  });
  canvas.element.addEventListener("pointerleave", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && row.contains(relatedTarget))) hide();
  });
  for (const type of ["pointerdown", "scroll"]) canvas.element.addEventListener(type, hide);
  addEventListener("keydown", hide);
  editor.subscribe(cached(() => [editor.tree], hide));
}
