/** The scrolling, zooming area that shows the tree and what is selected in it. */

import { selectedLeaves, selectedPhrase, selecting } from "../core/selection.js";
import { byId, whenChanged } from "./dom.js";
import { draw } from "./drawing.js";
/** @import { Tree } from "../core/tree.js" */
/** @import { Editor } from "../editor.js" */

const ZOOM = { min: 0.15, max: 2.5, step: 1.2 };
/** A tree opens as large as fits, but within these sizes. */
const READING = { min: 0.9, max: 1.2 };

/** @type {(value: number, limits: {min: number, max: number}) => number} */
const clamp = (value, { min, max }) => Math.min(max, Math.max(min, value));

export class Canvas {
  element = byId("canvas");
  /** While the mouse is at work the tree holds still, instead of scrolling to the selection. */
  pointing = false;
  #editor;
  #drawing;
  /** @type {number | "reading" | "fit"} */
  #zoom = "reading";
  #scale = 1;
  #shownHeight = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#drawing = draw(editor.tree);
    const redraw = whenChanged(
      () => [editor.tree],
      () => this.#redraw(),
    );
    const rewind = whenChanged(
      () => [editor.annotation],
      () => this.element.scrollTo(0, this.element.scrollHeight),
    );
    const reveal = whenChanged(
      () => [editor.selection, editor.passing.attaching?.aimed],
      () => this.#reveal(),
    );
    editor.subscribe(() => {
      redraw();
      rewind();
      this.#highlight();
      reveal();
    });
    new ResizeObserver(() => {
      this.#redraw();
      this.#highlight();
    }).observe(this.element, { box: "border-box" });
  }

  get layout() {
    return this.#drawing.layout;
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /**
   * Select leaves that something outside the tree points at, and hand the keys to the tree.
   * @param {Tree} first
   * @param {Tree} [last]
   */
  jumpTo(first, last) {
    this.#editor.select(selecting(first, last));
    this.focus();
  }

  /** @param {number} steps in, or out if negative */
  zoomBy(steps) {
    this.#setZoom(clamp(this.#scale * ZOOM.step ** steps, ZOOM));
  }

  toggleFit() {
    this.#setZoom(this.#zoom === "fit" ? "reading" : "fit");
  }

  /**
   * A point of the window, in the layout's units.
   * @param {{clientX: number, clientY: number}} point
   */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.#drawing.element.getBoundingClientRect();
    return { x: (clientX - left) / this.#scale, y: (clientY - top) / this.#scale };
  }

  /** Where in the window the selection's moving end is, or else the canvas. */
  selectionRectangle() {
    return (this.#partOf(this.#editor.selection?.focus) ?? this.element).getBoundingClientRect();
  }

  /**
   * A phrase's label, or all of a leaf.
   * @param {number | undefined} id
   */
  #partOf(id) {
    const group = id === undefined ? undefined : this.#drawing.groups.get(id);
    return group?.classList.contains("leaf") ? group : group?.querySelector(".label");
  }

  /** @param {number | "reading" | "fit"} zoom */
  #setZoom(zoom) {
    const { element } = this;
    const middle = (element.scrollLeft + element.clientWidth / 2) / element.scrollWidth;
    this.#zoom = zoom;
    this.#keepingWordsInPlace(() => this.#resize());
    element.scrollLeft = middle * element.scrollWidth - element.clientWidth / 2;
    this.#reveal();
  }

  #redraw() {
    this.#keepingWordsInPlace(() => {
      const room = this.#room;
      this.#drawing = draw(
        this.#editor.tree,
        (width) => room.height / clamp(room.width / width, READING),
      );
      this.#resize();
      this.element.replaceChildren(this.#drawing.element);
    });
  }

  /** The space for the tree, less a scroll bar's width, so that a bar's coming changes nothing. */
  get #room() {
    return { width: this.element.offsetWidth - 18, height: this.element.offsetHeight - 18 };
  }

  /**
   * The tree grows upwards from the words, so it is the distance to the bottom that must stay.
   * @param {() => void} change
   */
  #keepingWordsInPlace(change) {
    const { element } = this;
    const { scrollLeft } = element;
    const below = element.scrollHeight - element.scrollTop - this.#shownHeight;
    change();
    this.#shownHeight = element.clientHeight;
    element.scrollTo(scrollLeft, element.scrollHeight - below - this.#shownHeight);
  }

  #resize() {
    const { width, height } = this.layout;
    const fitting = Math.min(this.#room.width / width, this.#room.height / height, READING.max);
    if (this.#zoom === "reading") this.#scale = clamp(fitting, READING);
    else this.#scale = this.#zoom === "fit" ? fitting : this.#zoom;
    this.#drawing.element.setAttribute("width", `${width * this.#scale}`);
    this.#drawing.element.setAttribute("height", `${height * this.#scale}`);
  }

  #highlight() {
    const { tree, selection, passing, annotation, problems } = this.#editor;
    const phrase = selection && selectedPhrase(tree, selection);
    const leaves = selection ? selectedLeaves(tree, selection) : [];
    /** @type {(node: Tree) => Tree[]} */
    const below = (node) => [node, ...node.children.flatMap(below)];
    const states = {
      selected: phrase ? [phrase] : leaves,
      covered: phrase ? below(phrase) : [],
      target: passing.attaching?.targets ?? [],
      aimed: [passing.attaching?.aimed],
      differing: annotation.differences.flatMap(({ words }) => words.map(({ leaf }) => leaf)),
      faulty: problems.map(({ leaf }) => leaf),
    };
    for (const [state, nodes] of Object.entries(states)) {
      const ids = new Set(nodes.map((node) => node?.id));
      for (const [id, group] of this.#drawing.groups) group.classList.toggle(state, ids.has(id));
    }
    this.element.classList.toggle("attaching", passing.attaching !== null);
  }

  #reveal() {
    const { selection, passing } = this.#editor;
    if (this.pointing) return;
    const part = this.#partOf(passing.attaching?.aimed?.id ?? selection?.focus);
    part?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
