/**
 * Where everything goes. Words share a baseline, and a phrase sits one row above its highest child.
 * Each node keeps to a column of its own, so nothing overlaps and no branches cross.
 */

import { wholeWords } from "./pieces.js";
import { isLeaf, placeOf, survey } from "./tree.js";
/** @import { Tree } from "./tree.js" */

/** @typedef {(text: string, role: "label" | "tag" | "word") => number} Measure */

/**
 * A node's label is `width` wide and centred on (x, y). Its column runs from `left` to `right`.
 * @typedef {{node: Tree, x: number, y: number, width: number, left: number, right: number}} Box
 */

/**
 * @typedef {object} Layout
 * @property {Map<number, Box>} boxes by node id, children first
 * @property {number} width
 * @property {number} height
 * @property {number} tagY the middle of the row of tags
 * @property {number} wordY
 * @property {number} correctionY
 */

export const LABEL_HEIGHT = 20;
export const BADGE_WIDTH = 17;
const LABEL_PADDING = 6;
const MARGIN = 16;
const WORD_GAP = 12;
const LABEL_GAP = 3;
const ROW = { min: 25, max: 52 };
const BELOW_TAGS = { word: 25, correction: 50, edge: 68 };
const MAX_CHARACTERS = 26;

/**
 * A word as it is drawn: a very long one, such as an address, is cut short.
 * @param {string} word
 */
export function shortened(word) {
  const characters = [...word];
  if (characters.length <= MAX_CHARACTERS) return word;
  return `${characters.slice(0, MAX_CHARACTERS - 1).join("")}…`;
}

/** @type {(node: Tree) => number} */
const rowsAbove = (node) => Math.max(-1, ...node.children.map(rowsAbove)) + 1;

/**
 * @param {Tree} tree
 * @param {Measure} measure
 * @param {(width: number) => number} room the height for a tree that wide; rows spread to fill it
 * @returns {Layout}
 */
export function layOut(tree, measure, room) {
  /** @type {(node: Tree) => number} */
  const labelWidth = (node) =>
    measure(node.label, isLeaf(node) ? "tag" : "label") +
    2 * LABEL_PADDING +
    (node.suffix ? BADGE_WIDTH : 0);

  /** The pieces of a B group share the width of its correction. @param {Tree} leaf */
  const textWidth = (leaf) => {
    const { start, end } = wholeWords(tree, placeOf(tree, leaf.id));
    const correction = survey(tree).leaves[start].correction ?? "";
    const share = measure(shortened(correction), "word") / (end - start);
    return Math.max(measure(shortened(leaf.word ?? ""), "word"), share) + WORD_GAP;
  };

  /** @type {Map<Tree, number>} */
  const columns = new Map();
  /** @type {(node: Tree) => number} */
  const childrenWidth = (node) => node.children.reduce((sum, child) => sum + column(child), 0);
  /** @type {(node: Tree) => number} */
  const column = (node) => {
    const width =
      columns.get(node) ??
      Math.max(labelWidth(node) + LABEL_GAP, isLeaf(node) ? textWidth(node) : childrenWidth(node));
    columns.set(node, width);
    return width;
  };

  const totalWidth = column(tree) + 2 * MARGIN;
  const rows = rowsAbove(tree);
  const top = MARGIN + LABEL_HEIGHT / 2;
  const even = Math.floor((room(totalWidth) - top - BELOW_TAGS.edge) / rows);
  const rowHeight = Math.min(ROW.max, Math.max(ROW.min, even));
  const tagY = top + rows * rowHeight;

  /** @type {Map<number, Box>} */
  const boxes = new Map();
  /** @type {(node: Tree, left: number) => Box} */
  const place = (node, left) => {
    const [width, right] = [labelWidth(node), left + column(node)];
    const box = { node, x: (left + right) / 2, y: tagY, width, left, right };
    let next = left + (column(node) - childrenWidth(node)) / 2;
    const below = node.children.map((child) => {
      const placed = place(child, next);
      next = placed.right;
      return placed;
    });
    if (below.length) {
      const middle = (below[0].x + below[below.length - 1].x) / 2;
      box.x = Math.min(right - width / 2, Math.max(left + width / 2, middle));
      box.y = Math.min(...below.map(({ y }) => y)) - rowHeight;
    }
    boxes.set(node.id, box);
    return box;
  };

  place(tree, MARGIN);

  return {
    boxes,
    width: totalWidth,
    height: tagY + BELOW_TAGS.edge,
    tagY,
    wordY: tagY + BELOW_TAGS.word,
    correctionY: tagY + BELOW_TAGS.correction,
  };
}

/**
 * @param {Layout} layout
 * @param {Tree} node a node of the tree that was laid out
 */
export const boxOf = (layout, node) => /** @type {Box} */ (layout.boxes.get(node.id));
