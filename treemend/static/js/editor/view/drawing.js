/** Draws a tree as SVG. */

import { BADGE_WIDTH, LABEL_HEIGHT, boxOf, layOut, shortened } from "../core/layout.js";
import { wholeWords } from "../core/pieces.js";
import { isEmptyElement, isLeaf, leavesIn, placeOf, survey } from "../core/tree.js";
import { svg } from "./dom.js";
/** @import { Box, Layout, Measure } from "../core/layout.js" */
/** @import { Leaf, Tree } from "../core/tree.js" */

const FONTS = {
  label: { "font-weight": 600, "font-size": 13 },
  tag: { "font-weight": 500, "font-size": 12 },
  word: { "font-weight": 400, "font-size": 16 },
};
const CORNER = 7;
const WORD_HEIGHT = 26;

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
const family = getComputedStyle(document.body).fontFamily;
let rulerRole = "";

/** @type {Measure} */
function measure(text, role) {
  const { "font-weight": weight, "font-size": size } = FONTS[role];
  if (role !== rulerRole) ruler.font = `${weight} ${size}px ${family}`;
  rulerRole = role;
  return ruler.measureText(text).width;
}

/** @type {(role: keyof FONTS, name: string, x: number, y: number, text: string) => SVGElement} */
const write = (role, name, x, y, text) => svg("text", { class: name, x, y, ...FONTS[role] }, text);

/** @type {(name: string, x: number, y: number, width: number, height: number) => SVGElement} */
const plate = (name, x, y, width, height) =>
  svg("rect", { class: name, x: x - width / 2, y: y - height / 2, width, height, rx: 5 });

/**
 * A branch runs level from the parent's label, then turns down to the child's.
 * @param {Box} parent
 * @param {Box} child
 */
function branch(parent, child) {
  const run = child.x - parent.x;
  const corner = Math.min(CORNER, Math.abs(run));
  const level = `M${parent.x} ${parent.y}H${child.x - Math.sign(run) * corner}`;
  const turn = `Q${child.x} ${parent.y} ${child.x} ${parent.y + corner}`;
  return svg("path", { class: "branch", d: `${level}${turn}V${child.y}` });
}

/** @param {Box} box */
function label({ node, x, y, width }) {
  const badgeX = x + (width - BADGE_WIDTH) / 2 - 2;
  const badge = node.suffix
    ? [plate("badge-plate", badgeX, y, 16, 16), write("label", "suffix", badgeX, y, node.suffix)]
    : [];
  const nameX = x - (node.suffix ? BADGE_WIDTH / 2 : 0);
  return svg(
    "g",
    { class: "label" },
    plate("plate", x, y, width, LABEL_HEIGHT),
    write(isLeaf(node) ? "tag" : "label", "name", nameX, y, node.label),
    ...badge,
  );
}

/**
 * @param {Leaf} leaf
 * @param {Box} box
 * @param {Layout} layout
 */
function word(leaf, { x, left, right }, { wordY }) {
  const shown = shortened(leaf.word);
  return svg(
    "g",
    { class: "word" },
    ...(shown === leaf.word ? [] : [svg("title", {}, leaf.word)]),
    plate("plate", x, wordY, right - left - 2, WORD_HEIGHT),
    write("word", "form", x, wordY, shown),
  );
}

/**
 * The corrected form, under its word or under all the pieces of its B group.
 * @param {Tree} tree
 * @param {Leaf} leaf
 * @param {Layout} layout
 */
function correction(tree, leaf, layout) {
  if (leaf.correction === undefined) return [];
  const pieces = leavesIn(tree, wholeWords(tree, placeOf(tree, leaf.id)));
  const [{ left }, { right }] = [boxOf(layout, leaf), boxOf(layout, pieces[pieces.length - 1])];
  const y = layout.correctionY;
  const text = write("word", "correction", (left + right) / 2, y, shortened(leaf.correction));
  const tie = svg("path", { class: "tie", d: `M${left + 4} ${y - 15}v4H${right - 4}v-4` });
  return pieces.length > 1 ? [tie, text] : [text];
}

/**
 * @param {Tree} tree
 * @param {(width: number) => number} [room] as for `layOut`
 */
export function draw(tree, room = () => 0) {
  const layout = layOut(tree, measure, room);
  // Parents come first, so that their branches pass behind their children's labels.
  const groups = new Map(
    [...survey(tree).places.values()].map(({ node }) => {
      const box = boxOf(layout, node);
      const kind = node === tree ? "root" : isLeaf(node) ? "leaf" : "phrase";
      const group = svg(
        "g",
        { class: `node ${kind}`, "data-id": node.id },
        ...node.children.map((child) => branch(box, boxOf(layout, child))),
        label(box),
        ...(isLeaf(node) ? [word(node, box, layout), ...correction(tree, node, layout)] : []),
      );
      group.classList.toggle("empty-element", isEmptyElement(node));
      if (node.suffix) group.dataset.suffix = node.suffix;
      return [node.id, group];
    }),
  );
  const element = svg(
    "svg",
    { class: "tree", viewBox: `0 0 ${layout.width} ${layout.height}`, "aria-hidden": "true" },
    ...groups.values(),
  );
  return { element, layout, groups };
}
