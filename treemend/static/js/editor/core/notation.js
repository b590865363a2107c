/** A tree as editable bracket text. A correction follows its word: `(NN_S fiel file)`. */

import { fromJson, isLeaf, isToken } from "./tree.js";
/** @import { Suffix, Tree, TreeJson } from "./tree.js" */

const MAX_DEPTH = 200;
/** A phrase stays on one line if that is short, or if it has one word. */
const SHORT_LINE = 36;

/** Says what is wrong with the text from offset `from` to `to`. */
export class NotationError extends Error {
  /**
   * @param {string} message
   * @param {{text: string, at: number}} piece
   */
  constructor(message, { text, at }) {
    super(message);
    this.from = at;
    this.to = at + text.length;
  }
}

/** @type {(word: string) => string} */
const escape = (word) => word.replace(/[()\s\\]/g, "\\$&");

/** @type {(word: string) => string} */
const unescape = (word) => word.replace(/\\([^])/g, "$1");

/**
 * @param {Tree} node
 * @param {string} indent
 * @returns {string}
 */
export function writeNotation(node, indent = "") {
  const label = escape(node.label) + (node.suffix ? `_${node.suffix}` : "");
  if (isLeaf(node)) {
    const forms = node.correction ? [node.word, node.correction] : [node.word];
    return `(${label} ${forms.map(escape).join(" ")})`;
  }
  const parts = node.children.map((child) => writeNotation(child, `${indent}  `));
  const line = parts.join(" ");
  const fits =
    (indent.length + line.length <= SHORT_LINE || parts.length === 1) && !line.includes("\n");
  return `(${label}${parts.map((part) => (fits ? " " : `\n${indent}  `) + part).join("")})`;
}

/**
 * Read a tree over the given tokens, or throw a NotationError.
 * @param {string} source
 * @param {readonly string[]} tokens
 * @returns {TreeJson}
 */
export function readNotation(source, tokens) {
  const pieces = [...source.matchAll(/[()]|(?:\\[^]|[^()\s])+/g)].map((match) => ({
    text: match[0],
    at: match.index,
  }));
  const end = { text: "", at: source.trimEnd().length };
  let [next, seen] = [0, 0];
  const peek = () => pieces[next] ?? end;
  const atWord = () => !["(", ")", ""].includes(peek().text);
  /** @type {(message: string, piece?: {text: string, at: number}) => never} */
  const fail = (message, piece = peek()) => {
    throw new NotationError(message, piece);
  };

  /** @type {(head: TreeJson) => TreeJson} */
  function leaf(head) {
    const piece = pieces[next++];
    const word = unescape(piece.text);
    const corrected = atWord() && head.suffix && "WSCIB".includes(head.suffix);
    const correction = corrected ? unescape(pieces[next++].text) : undefined;
    const json = { ...head, word, correction };
    if (!isToken(fromJson(json))) return json;
    if (seen === tokens.length) fail(`The sentence has no “${word}” here. Mark it _D.`, piece);
    if (word !== tokens[seen]) fail(`The writer’s next token is “${tokens[seen]}”.`, piece);
    seen++;
    return json;
  }

  /** @type {(depth: number) => TreeJson} */
  function node(depth) {
    const opening = peek();
    if (opening.text !== "(") fail("A tree begins with an opening bracket.");
    if (depth > MAX_DEPTH) fail(`The tree is deeper than the limit of ${MAX_DEPTH} levels.`);
    next++;
    if (!atWord()) fail("This bracket needs a label.", opening);
    const name = pieces[next++];
    const [, label, suffix] = name.text.match(/^([^]+?)(?:_([DXWSCBIM]))?$/) ?? [];
    /** @type {TreeJson} */
    let json = { label: unescape(label), suffix: /** @type {Suffix | undefined} */ (suffix) };
    if (atWord()) {
      if (suffix === "M") fail("M belongs on the top phrase.", name);
      json = leaf(json);
    } else {
      if (suffix && suffix !== "M") fail(`${suffix} belongs on a POS tag.`, name);
      if (suffix && depth !== 1) fail("M belongs on the top phrase.", name);
      json.children = [];
      while (peek().text === "(") json.children.push(node(depth + 1));
      if (!json.children.length) fail("This bracket needs a word or a phrase.", name);
    }
    if (atWord()) fail(`“${peek().text}” has no POS tag of its own.`);
    if (peek().text !== ")") fail(`${name.text} is not closed.`, name);
    next++;
    return json;
  }

  const root = node(0);
  if (peek().text === ")") fail("This closing bracket is one too many.");
  if (peek() !== end) fail("This stands outside the tree. A bracket before it closes too early.");
  if (root.label !== "ROOT" || !root.children) fail("The top node must be ROOT.", pieces[1]);
  if (seen < tokens.length) fail(`The token “${tokens[seen]}” is missing.`, pieces[next - 1]);
  return root;
}
