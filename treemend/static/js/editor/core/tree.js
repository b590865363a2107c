/** The immutable tree. Spans count all leaves from 0 and are half-open. */

/** @typedef {"D" | "X" | "W" | "S" | "C" | "B" | "I" | "M"} Suffix */

/**
 * A phrase, or a leaf if it has a `word`. The id outlives edits, and never goes to the server.
 * @typedef {object} Tree
 * @property {number} id
 * @property {string} label
 * @property {readonly Tree[]} children
 * @property {string} [word]
 * @property {Suffix} [suffix]
 * @property {string} [correction]
 */
/** @typedef {Tree & {word: string}} Leaf */
/** @typedef {{start: number, end: number}} Span */
/**
 * `tokens` is the node's span among the writer's own tokens, which is how the server counts.
 * @typedef {Span & {node: Tree, parent: Tree | null, tokens: Span}} Place
 */

/**
 * @typedef {object} TreeJson
 * @property {string} label
 * @property {TreeJson[]} [children]
 * @property {string} [word]
 * @property {Suffix} [suffix]
 * @property {string} [correction]
 */

let lastId = 0;

/**
 * @param {Omit<Tree, "id" | "children"> & {children?: readonly Tree[]}} fields
 * @returns {Tree}
 */
export function create(fields) {
  return { ...fields, children: fields.children ?? [], id: ++lastId };
}

/**
 * @param {TreeJson} json
 * @returns {Tree}
 */
export function fromJson(json) {
  return create({ ...json, children: json.children?.map(fromJson) });
}

/**
 * Keys come in a fixed order, so equal trees give equal strings.
 * @param {Tree} tree
 * @returns {TreeJson}
 */
export function toJson({ label, children, word, suffix, correction }) {
  return {
    label,
    ...(word === undefined ? { children: children.map(toJson) } : { word }),
    ...(suffix && { suffix }),
    ...(correction !== undefined && { correction }),
  };
}

/**
 * @param {Tree} node
 * @returns {node is Leaf}
 */
export const isLeaf = (node) => node.word !== undefined;

export const EMPTY_TAG = "-NONE-";

/** @param {Tree} node */
export const isEmptyElement = (node) => node.label === EMPTY_TAG;

/**
 * A label without its function tags and indices.
 * @param {string} label
 */
export const category = (label) => label.match(/^[^-=]+/)?.[0] ?? label;

/**
 * Whether the node is one of the tokens that the writer wrote.
 * @param {Tree} node
 */
export const isToken = (node) => isLeaf(node) && node.suffix !== "D" && !isEmptyElement(node);

/**
 * The node and all below it, in reading order.
 * @type {(node: Tree) => Tree[]}
 */
export const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)];

/** @type {WeakMap<Tree, {places: Map<number, Place>, leaves: Leaf[]}>} */
const surveys = new WeakMap();

/**
 * The place of every node by id, parents first, and the leaves in order. Computed once a tree.
 * @param {Tree} tree
 */
export function survey(tree) {
  const known = surveys.get(tree);
  if (known) return known;
  /** @type {Map<number, Place>} */
  const places = new Map();
  /** @type {Leaf[]} */
  const leaves = [];
  let seen = 0;
  /** @type {(node: Tree, parent: Tree | null) => void} */
  const visit = (node, parent) => {
    const place = { node, parent, start: leaves.length, end: 0, tokens: { start: seen, end: 0 } };
    places.set(node.id, place);
    if (isLeaf(node)) leaves.push(node);
    if (isToken(node)) seen++;
    for (const child of node.children) visit(child, node);
    place.end = leaves.length;
    place.tokens.end = seen;
  };
  visit(tree, null);
  surveys.set(tree, { places, leaves });
  return { places, leaves };
}

/**
 * @param {Tree} tree
 * @param {number} id
 */
export function placeOf(tree, id) {
  const place = survey(tree).places.get(id);
  if (!place) throw new RangeError(`the tree has no node ${id}`);
  return place;
}

/**
 * @param {Tree} tree
 * @param {Span} span
 */
export const leavesIn = (tree, { start, end }) => survey(tree).leaves.slice(start, end);

/** @param {Tree} tree */
export const tokensOf = (tree) => survey(tree).leaves.filter(isToken);

/** @param {Tree} tree */
export const phrasesOf = (tree) =>
  [...survey(tree).places.values()].filter(({ node, parent }) => parent && !isLeaf(node));

/**
 * A tree from JSON. Nodes that `old` has too keep their ids, and so stay selected or folded.
 * @param {TreeJson} json
 * @param {Tree} old
 */
export function successor(json, old) {
  /** @type {(place: Place) => string} */
  const key = ({ node, tokens }) =>
    `${tokens.start} ${tokens.end} ${node.word ?? `(${node.label}`}`;
  const ids = new Map([...survey(old).places.values()].map((place) => [key(place), place.node.id]));
  const fresh = fromJson(json);
  /** @type {(node: Tree) => Tree} */
  const renumber = (node) => {
    const name = key(placeOf(fresh, node.id));
    const id = ids.get(name) ?? node.id;
    ids.delete(name);
    return { ...node, id, children: node.children.map(renumber) };
  };
  return renumber(fresh);
}

/**
 * Replace each node below the root, bottom up, by what `rule` returns. Emptied phrases go.
 * @param {Tree} tree
 * @param {(node: Tree) => Tree | readonly Tree[]} rule
 * @returns {Tree}
 */
export function rewrite(tree, rule) {
  const children = tree.children.flatMap((child) => {
    if (isLeaf(child)) return rule(child);
    const phrase = rewrite(child, rule);
    return phrase.children.length ? rule(phrase) : [];
  });
  return { ...tree, children };
}

/**
 * Replace each of `nodes` by what `rule` returns for it.
 * @param {Tree} tree
 * @param {readonly Tree[]} nodes
 * @param {(node: Tree) => Tree | readonly Tree[]} rule
 */
export function replace(tree, nodes, rule) {
  const ids = new Set(nodes.map((node) => node.id));
  return rewrite(tree, (node) => (ids.has(node.id) ? rule(node) : node));
}

/**
 * Put `nodes` among the children of a phrase, or of the root, so that they start at `position`.
 * @param {Tree} tree
 * @param {Tree} parent
 * @param {number} position
 * @param {readonly Tree[]} nodes
 */
export function insert(tree, parent, position, nodes) {
  const { children } = placeOf(tree, parent.id).node;
  const index = children.filter((child) => placeOf(tree, child.id).end <= position).length;
  const grown = { ...parent, children: children.toSpliced(index, 0, ...nodes) };
  return parent.id === tree.id ? grown : replace(tree, [parent], () => grown);
}
