/** Carries out a plan through the editor's command table, and counts what the hands do. */

import { lettersOf } from "../../treemend/static/js/editor/commands/hopping.js";
import { readingAtHand } from "../../treemend/static/js/editor/commands/parser.js";
import { aim } from "../../treemend/static/js/editor/commands/picking.js";
import { perform, press } from "../../treemend/static/js/editor/commands/table.js";
import {
  extended,
  selectedSpan,
  selecting,
} from "../../treemend/static/js/editor/core/selection.js";
import { phrasesOver, spanKey } from "../../treemend/static/js/editor/core/spans.js";
import { isLeaf, placeOf, survey } from "../../treemend/static/js/editor/core/tree.js";
import { keysFor } from "./treemend.js";

const WALKING = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "N"];

/** Shift is a key press too, each time that it goes down. It stays down between arrows. */
const presses = (keys) =>
  keys.length +
  keys.filter((key, at) => key.startsWith("Shift+") && !keys[at - 1]?.startsWith("Shift+Arrow"))
    .length;
const fewest = (ways) => ways.reduce((best, way) => (presses(way) < presses(best) ? way : best));

class Hands {
  counts = { clicks: 0, drags: 0, keys: 0 };

  constructor(editor) {
    this.editor = editor;
    const choose = async (_title, initial, offer) => {
      this.counts.keys += keysFor(this.label, initial, offer).length;
      return this.label;
    };
    this.context = { editor, prompt: { choose } };
  }

  async press(...keys) {
    this.counts.keys += presses(keys);
    await Promise.all(keys.map((key) => press(key, this.context)));
  }

  /** The root if there is no address. Below a span's last bracket is its word. */
  node(address) {
    const { tree } = this.editor;
    if (!address) return tree;
    return phrasesOver(tree, address)[address.depth ?? 0] ?? survey(tree).leaves[address.start];
  }

  async follow(steps) {
    for (const step of steps) {
      if (step.kind === "move") this.move(this.node(step.node), this.node(step.target));
      if (step.kind === "reading") this.takeReading(step.rank);
      for (const edit of step.edits ?? []) {
        this.label = edit.label;
        await this.edit({ start: step.start, end: step.end, depth: edit.depth }, edit);
      }
    }
  }
}

/** Each gesture makes the calls that view/pointer.js and view/chips.js make for it. */
export class Mouse extends Hands {
  move(node, target) {
    this.counts.drags++;
    this.editor.select(selecting(node));
    perform("reattach", this.context);
    aim(
      this.editor,
      this.editor.passing.picking.targets.find(({ id }) => id === target.id),
    );
    perform("pick", this.context);
  }

  takeReading(rank) {
    this.counts.clicks++;
    perform("take-reading", this.context, rank);
  }

  edit(address, { kind, rank }) {
    const { editor, context, counts } = this;
    const { leaves } = survey(editor.tree);
    const words = selecting(leaves[address.start], leaves[address.end - 1]);
    if (kind === "add" || (kind === "add-typed" && !phrasesOver(editor.tree, address).length)) {
      counts.drags++;
      editor.select(words);
      if (kind === "add") return perform("add-bracket", context, rank);
      counts.keys++; // Shift, which makes the drag only select
    } else {
      counts.clicks++;
      editor.select(selecting(this.node(address)));
    }
    if (kind === "add-typed") return this.press("Shift+A");
    return perform(kind === "delete" ? "delete-bracket" : kind, context, rank);
  }
}

/** Each selection is made by a hop or by the walking keys, whichever takes fewer presses. */
export class Keyboard extends Hands {
  move(node, target) {
    this.press(...this.#toNode(node), "R");
    const { targets, aimed } = this.editor.passing.picking;
    const ahead = targets.findIndex(({ id }) => id === target.id) - targets.indexOf(aimed);
    const right = (ahead + targets.length) % targets.length;
    const left = targets.length - right;
    const arrows = Array(Math.min(left, right)).fill(left < right ? "ArrowLeft" : "ArrowRight");
    this.press(...arrows, "Enter");
  }

  takeReading() {
    if (readingAtHand(this.editor)) this.press("Escape");
    this.press("O");
  }

  edit(address, { kind, rank }) {
    const digit = `${rank + 1}`;
    const keys = { add: rank ? digit : "A", choose: digit, delete: "Delete", relabel: "L" };
    const key = keys[kind] ?? "Shift+A";
    if (address.end - address.start === 1 || phrasesOver(this.editor.tree, address).length)
      return this.press(...this.#toNode(this.node(address)), key);
    const hop = this.#hop(address.start, address.end - 1);
    const hopping = key === "A" ? hop : [...hop.with(-1, `Shift+${hop.at(-1)}`), key];
    const walks = [...this.#toRange(address, hopping.length)].map((walk) => [...walk, key]);
    return this.press(...fewest([hopping, ...walks]));
  }

  #hop(...words) {
    const letters = [...lettersOf(this.editor.tree).values()];
    return ["H", ...words.flatMap((at) => [...letters[at]])];
  }

  /** Each selection that up to `most` walking keys reach, with the keys that lead to it. */
  #walks(most) {
    const { editor, context } = this;
    const origin = editor.selection;
    const found = new Map([[JSON.stringify(origin), { selection: origin, keys: [] }]]);
    for (const { selection, keys } of found.values()) {
      for (const key of keys.length < most ? WALKING : []) {
        editor.select(selection);
        press(key, context);
        const name = JSON.stringify(editor.selection);
        if (!found.has(name))
          found.set(name, { selection: editor.selection, keys: [...keys, key] });
      }
    }
    editor.select(origin);
    return [...found.values()].filter(({ selection }) => selection);
  }

  /** The hops to a node: to one of its words and up, or across all of them and down. */
  *#hopsTo(node) {
    const { tree } = this.editor;
    const { start, end } = placeOf(tree, node.id);
    if (isLeaf(node)) return yield this.#hop(start, start);
    const climb = (below) =>
      below.id === node.id ? [] : ["ArrowUp", ...climb(placeOf(tree, below.id).parent)];
    for (let at = start; at < end; at++) yield [...this.#hop(at), ...climb(survey(tree).leaves[at])];
    const downs = Array(phrasesOver(tree, { start, end }).indexOf(node)).fill("ArrowDown");
    if (end - start > 1) yield [...this.#hop(start, end - 1), ...downs];
  }

  #toNode(node) {
    const hop = fewest([...this.#hopsTo(node)]);
    const isThere = ({ selection }) => selection.anchor === node.id && selection.focus === node.id;
    return this.#walks(hop.length - 1).find(isThere)?.keys ?? hop;
  }

  /** The ways to select a range with the arrows, in fewer than `most` keys. */
  *#toRange(span, most) {
    const { tree } = this.editor;
    for (let { selection, keys } of this.#walks(most - 3)) {
      const [direction, key] =
        placeOf(tree, selection.anchor).start === span.start
          ? [1, "Shift+ArrowRight"]
          : [-1, "Shift+ArrowLeft"];
      while (keys.length < most) {
        if (spanKey(selectedSpan(tree, selection)) === spanKey(span)) yield keys;
        [selection, keys] = [extended(tree, selection, direction), [...keys, key]];
      }
    }
  }
}
