/** Draws a tree as SVG. An update rebuilds only the nodes that look different, and moves the rest. */

import { isStandIn } from "../core/folding.js";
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
const REMEMBERED_WIDTHS = 2000;

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
const family = getComputedStyle(document.body).fontFamily;
/** @type {Map<string, number>} */
const widths = new Map();

/** @type {Measure} */
function measure(text, role) {
  const known = widths.get(`${role} ${text}`);
  if (known !== undefined) return known;
  const { "font-weight": weight, "font-size": size } = FONTS[role];
  ruler.font = `${weight} ${size}px ${family}`;
  const width = Math.ceil(ruler.measureText(text).width);
  if (widths.size > REMEMBERED_WIDTHS) widths.clear();
  widths.set(`${role} ${text}`, width);
  return width;
}

/** @type {(role: keyof FONTS, name: string, x: number, y: number, text: string) => SVGElement} */
const write = (role, name, x, y, text) => svg("text", { class: name, x, y, ...FONTS[role] }, text);

/** @type {(name: string, x: number, y: number, width: number, height: number) => SVGElement} */
const plate = (name, x, y, width, height) =>
  svg("rect", { class: name, x: x - width / 2, y: y - height / 2, width, height, rx: 5 });

/**
 * A branch runs level from the parent's label, which is the origin, then turns down to the child's.
 * @param {Box} parent
 * @param {Box} child
 */
function branch(parent, child) {
  const [run, drop] = [child.x - parent.x, child.y - parent.y];
  if (isStandIn(child.node)) {
    const half = (child.right - child.left) / 2 - CORNER;
    return `M0 ${LABEL_HEIGHT / 2}L${run - half} ${drop + CORNER}h${2 * half}Z`;
  }
  const corner = Math.min(CORNER, Math.abs(run));
  return `M0 0H${run - Math.sign(run) * corner}Q${run} 0 ${run} ${corner}V${drop - LABEL_HEIGHT / 2}`;
}

/** @param {Box} box */
function label({ node, width }) {
  const badgeX = (width - BADGE_WIDTH) / 2 - 2;
  const badge = node.suffix
    ? [plate("badge-plate", badgeX, 0, 16, 16), write("label", "suffix", badgeX, 0, node.suffix)]
    : [];
  return svg(
    "g",
    { class: "label" },
    plate("plate", 0, 0, width, LABEL_HEIGHT),
    write(
      isLeaf(node) ? "tag" : "label",
      "name",
      node.suffix ? -BADGE_WIDTH / 2 : 0,
      0,
      node.label,
    ),
    ...badge,
  );
}

/**
 * @param {Leaf} leaf
 * @param {number} width
 * @param {Layout} layout
 */
function word(leaf, width, { tagY, wordY }) {
  const shown = shortened(leaf.word);
  return svg(
    "g",
    { class: "word" },
    ...(shown === leaf.word ? [] : [svg("title", {}, leaf.word)]),
    plate("plate", 0, wordY - tagY, width - 2, WORD_HEIGHT),
    write("word", "form", 0, wordY - tagY, shown),
  );
}

/**
 * What hides the branches behind a leaf while the canvas keeps it in view.
 * @type {(width: number, layout: Layout) => SVGElement}
 */
const backing = (width, { tagY, height }) =>
  svg("rect", {
    class: "backing",
    x: -width / 2 - 1,
    y: -LABEL_HEIGHT / 2,
    width: width + 2,
    height: height - tagY + LABEL_HEIGHT,
  });

/**
 * The corrected form, under its word or under all the pieces of its B group.
 * @param {Leaf} leaf
 * @param {number} width of the leaf's column
 * @param {number} reach the width of all the pieces
 * @param {Layout} layout
 */
function correction(leaf, width, reach, { tagY, correctionY }) {
  if (leaf.correction === undefined) return [];
  const y = correctionY - tagY;
  const text = write("word", "correction", (reach - width) / 2, y, shortened(leaf.correction));
  const tie = svg("path", { class: "tie", d: `M${4 - width / 2} ${y - 15}v4h${reach - 8}v-4` });
  return reach > width ? [tie, text] : [text];
}

/** @type {(element: Element, name: string, value: string) => void} */
function setIfNew(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export class Drawing {
  /** Nodes are placed from the row of tags, so that few of them move when the tree grows taller. */
  #root = svg("g", {});
  #scaled = svg("g", {}, this.#root);
  element = svg("svg", { class: "tree", "aria-hidden": "true" }, this.#scaled);
  /** By node id. @type {Map<number, SVGElement>} */
  groups = new Map();
  /** @type {WeakMap<SVGElement, string>} */
  #looks = new WeakMap();
  /** @type {Map<string, Set<SVGElement | undefined>>} */
  #lit = new Map();

  /** @param {Tree} tree */
  constructor(tree) {
    this.layout = this.update(tree);
  }

  /**
   * @param {Tree} tree
   * @param {(width: number) => number} [room] as for `layOut`
   * @returns {Layout}
   */
  update(tree, room = () => 0) {
    const layout = layOut(tree, measure, room);
    const groups = new Map(
      [...survey(tree).places.values()].map(({ node }) => [
        node.id,
        this.#group(tree, node, layout),
      ]),
    );
    for (const [id, old] of this.groups) if (groups.get(id) !== old) old.remove();
    let next = this.#root.firstChild;
    for (const group of groups.values()) {
      if (group === next) next = group.nextSibling;
      else this.#root.insertBefore(group, next);
    }
    setIfNew(this.#root, "transform", `translate(0 ${layout.tagY})`);
    this.groups = groups;
    return (this.layout = layout);
  }

  /** @param {number} scale */
  resize(scale) {
    setIfNew(this.element, "width", `${Math.ceil(this.layout.width * scale)}`);
    setIfNew(this.element, "height", `${Math.ceil(this.layout.height * scale)}`);
    setIfNew(this.#scaled, "transform", `scale(${scale})`);
  }

  /**
   * Give the class `state` to these nodes and to no others.
   * @param {string} state
   * @param {readonly ({id: number | undefined} | null | undefined)[]} nodes
   */
  light(state, nodes) {
    const groups = new Set(nodes.map((node) => this.groups.get(node?.id ?? 0)));
    for (const group of this.#lit.get(state) ?? [])
      if (!groups.has(group)) group?.classList.remove(state);
    for (const group of groups) group?.classList.toggle(state, true);
    this.#lit.set(state, groups);
  }

  /**
   * @param {Tree} tree
   * @param {Tree} node
   * @param {Layout} layout
   */
  #group(tree, node, layout) {
    const box = boxOf(layout, node);
    const width = isLeaf(node) ? box.right - box.left : 0;
    const pieces =
      node.suffix === "B" ? leavesIn(tree, wholeWords(tree, placeOf(tree, node.id))) : [];
    const reach = pieces.length ? boxOf(layout, pieces[pieces.length - 1]).right - box.left : width;
    const look = [node.label, node.word, node.suffix, node.correction, width, reach].join("\n");
    let group = this.groups.get(node.id);
    if (!group || this.#looks.get(group) !== look) {
      const kind = node === tree ? "root" : isLeaf(node) ? "leaf" : "phrase";
      const parts = isLeaf(node)
        ? [
            backing(width, layout),
            label(box),
            word(node, width, layout),
            ...correction(node, width, reach, layout),
          ]
        : [svg("path", { class: "branch" }), label(box)];
      group = svg("g", { class: `node ${kind}`, "data-id": Math.abs(node.id) }, ...parts);
      group.classList.toggle("empty-element", isEmptyElement(node));
      group.classList.toggle("stand-in", isStandIn(node));
      if (node.suffix) group.dataset.suffix = node.suffix;
      this.#looks.set(group, look);
    }
    setIfNew(group, "transform", `translate(${box.x} ${box.y - layout.tagY})`);
    const branches = node.children.map((child) => branch(box, boxOf(layout, child)));
    if (branches.length) setIfNew(group.children[0], "d", branches.join(""));
    return group;
  }
}
