/** The scrolling, zooming area that shows the tree and what is selected in it. */

import { stillFolded, withFolds } from "../core/folding.js";
import { LABEL_HEIGHT } from "../core/layout.js";
import { selectedLeaves, selectedPhrase, selectedSpan, selecting } from "../core/selection.js";
import { crosses } from "../core/spans.js";
import { nodesOf, phrasesOf, survey } from "../core/tree.js";
import { cached } from "../reacting.js";
import { byId } from "./dom.js";
import { Drawing } from "./drawing.js";
/** @import { Tree } from "../core/tree.js" */
/** @import { Editor } from "../editor.js" */

const ZOOM = { min: 0.15, max: 2.5, step: 1.2 };
/** A tree opens as large as fits, but within these sizes. */
const READING = { min: 0.85, max: 1.2 };
/** Kept clear for a scroll bar, so that a bar's coming changes nothing. */
const SCROLL_BAR = 18;

/** @type {(value: number, limits: {min: number, max: number}) => number} */
const clamp = (value, { min, max }) => Math.min(max, Math.max(min, value));

/**
 * The nodes in each state that the style sheet shows.
 * @param {Editor} editor
 */
function states(editor) {
  const { tree, selection, passing, annotation, sheet } = editor;
  const phrase = selection && selectedPhrase(tree, selection);
  const span = selection && selectedSpan(tree, selection);
  const {
    assistant: { hints },
    adjudication,
  } = sheet;
  const { places } = survey(tree);
  return {
    selected: phrase ? [phrase] : selection ? selectedLeaves(tree, selection) : [],
    covered: phrase ? nodesOf(phrase) : [],
    crossed: span
      ? phrasesOf(tree).flatMap((place) => (crosses(place, span) ? place.node : []))
      : [],
    target: passing.picking?.targets ?? [],
    aimed: [passing.picking?.aimed],
    previewed: passing.preview
      ? phrasesOf(passing.preview).flatMap(({ node, parent }) =>
          places.get(node.id)?.parent?.id === parent?.id ? [] : node,
        )
      : [],
    doubtful: editor.task.rivals ? adjudication.nodesIn(adjudication.open) : editor.doubts(),
    contested: adjudication.nodesIn(adjudication.current ? [adjudication.current] : []),
    hinted: (hints.length ? annotation.locatedWords : [])
      .filter((word) => hints.some(({ from, to }) => from < word.to && word.from < to))
      .map(({ leaf }) => leaf),
    faulty: sheet.problems.filter(({ severity }) => severity === "error"),
    warned: sheet.problems.filter(({ severity }) => severity === "warning"),
  };
}

export class Canvas {
  element = byId("canvas");
  /** While the mouse is at work the tree holds still, instead of scrolling to the selection. */
  pointing = false;
  #editor;
  #drawing;
  /** @type {number | "reading" | "fit"} */
  #zoom = "reading";
  #scale = 1;
  #room = { width: 0, height: 0 };

  /** @param {Editor} editor */
  constructor(editor) {
    const { element } = this;
    this.#editor = editor;
    this.#drawing = new Drawing(editor.tree);
    element.append(this.#drawing.element);
    const redraw = cached(
      () => [editor.passing.preview ?? editor.tree, [...this.#folded].join(), this.#room],
      () => this.#redraw(),
    );
    const rewind = cached(
      () => [editor.sheet],
      () => element.scrollTo(0, 0),
    );
    const reveal = cached(
      () => [editor.selection, editor.passing.picking?.aimed, editor.sheet.adjudication.current],
      () => this.#reveal(),
    );
    const show = () => {
      redraw();
      for (const [state, nodes] of Object.entries(states(editor)))
        this.#drawing.light(state, nodes);
      element.classList.toggle("picking", editor.passing.picking !== null);
      // Scrolling needs the page laid out, so it waits until the other views have drawn.
      queueMicrotask(() => {
        rewind();
        reveal();
      });
    };
    editor.subscribe(show);
    const keepWordsInView = cached(
      () => [this.#lift],
      () => {
        element.style.setProperty("--lift", `${this.#lift}px`);
        element.classList.toggle("lifted", this.#lift > 0);
      },
    );
    element.addEventListener("scroll", keepWordsInView);
    new ResizeObserver(() => {
      this.#room = {
        width: element.offsetWidth - SCROLL_BAR,
        height: element.offsetHeight - SCROLL_BAR,
      };
      show();
    }).observe(element, { box: "border-box" });
  }

  get layout() {
    return this.#drawing.layout;
  }

  /** @param {Tree} node */
  groupOf(node) {
    return this.#drawing.groups.get(node.id);
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /**
   * Select a node that something outside the tree points at, and hand the keys to the tree.
   * @param {Tree} node
   */
  jumpTo(node) {
    this.#editor.select(selecting(node));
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

  /** The heights in the window at which the row of tags and the row of corrections begin. */
  get rows() {
    const { top } = this.#drawing.element.getBoundingClientRect();
    /** @type {(y: number) => number} */
    const edge = (y) => top + (y - this.#lift - LABEL_HEIGHT / 2) * this.#scale;
    return { tags: edge(this.layout.tagY), corrections: edge(this.layout.correctionY) };
  }

  /** How far above their place the words are drawn, so that they stay in view in a tall tree. */
  get #lift() {
    return Math.max(0, -this.element.scrollTop / this.#scale);
  }

  /** Where in the window the selection's moving end is, or else the canvas. */
  selectionRectangle() {
    return (this.#partOf(this.#editor.selection?.focus) ?? this.element).getBoundingClientRect();
  }

  /** A fold opens for as long as something in it is selected or lit. */
  get #folded() {
    const { tree, sheet, selection, passing } = this.#editor;
    const lit = passing.picking?.targets.map(({ id }) => id) ?? [];
    return stillFolded(
      tree,
      sheet.folded,
      selection ? [selection.anchor, selection.focus, ...lit] : [],
    );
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
    this.#resize();
    element.scrollLeft = middle * element.scrollWidth - element.clientWidth / 2;
    this.#reveal();
  }

  #redraw() {
    const { passing, tree } = this.#editor;
    const room = this.#room;
    this.#drawing.update(
      withFolds(passing.preview ?? tree, this.#folded),
      (width) => room.height / clamp(room.width / width, READING),
    );
    this.#resize();
  }

  #resize() {
    const { width, height } = this.layout;
    const fitting = Math.min(this.#room.width / width, this.#room.height / height, READING.max);
    // In steps, so that most edits leave the size as it is.
    if (this.#zoom === "reading") this.#scale = clamp(Math.floor(fitting * 20) / 20, READING);
    else this.#scale = this.#zoom === "fit" ? fitting : this.#zoom;
    this.#drawing.resize(this.#scale);
  }

  #reveal() {
    const { selection, passing, sheet } = this.#editor;
    if (this.pointing) return;
    const { current } = sheet.adjudication;
    const contested = current && sheet.adjudication.nodesIn([current]).at(0);
    const part = this.#partOf(passing.picking?.aimed?.id ?? selection?.focus ?? contested?.id);
    part?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
