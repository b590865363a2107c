/** Carries out a plan through the editor's command table, and counts what the hands do. */

import { readingAtHand } from "../../treemend/static/js/editor/commands/parser.js";
import { aim } from "../../treemend/static/js/editor/commands/picking.js";
import { perform, press } from "../../treemend/static/js/editor/commands/table.js";
import {
  extended,
  selectedSpan,
  selecting,
} from "../../treemend/static/js/editor/core/selection.js";
import { phrasesOver, spanKey } from "../../treemend/static/js/editor/core/spans.js";
import { placeOf, survey } from "../../treemend/static/js/editor/core/tree.js";
import { keysFor } from "./treemend.js";

const WALKING = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "N"];

class Hands {
  counts = { clicks: 0, drags: 0, keys: 0 };
  #shift = false;

  constructor(editor) {
    this.editor = editor;
    const choose = async (_title, initial, offer) => {
      this.counts.keys += keysFor(this.label, initial, offer).length;
      return this.label;
    };
    this.context = { editor, prompt: { choose } };
  }

  /** Shift is a key press too, each time that it goes down. */
  press(key) {
    const shift = key.startsWith("Shift+");
    this.counts.keys += shift && !this.#shift ? 2 : 1;
    this.#shift = shift && key.includes("Arrow");
    return press(key, this.context);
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

export class Keyboard extends Hands {
  move(node, target) {
    this.#selectNode(node);
    this.press("R");
    const { targets, aimed } = this.editor.passing.picking;
    const ahead = targets.findIndex(({ id }) => id === target.id) - targets.indexOf(aimed);
    const right = (ahead + targets.length) % targets.length;
    const left = targets.length - right;
    const arrows = Array(Math.min(left, right)).fill(left < right ? "ArrowLeft" : "ArrowRight");
    for (const key of [...arrows, "Enter"]) this.press(key);
  }

  takeReading() {
    if (readingAtHand(this.editor)) this.press("Escape");
    this.press("O");
  }

  edit(address, { kind, rank }) {
    const isRange =
      address.end - address.start > 1 && !phrasesOver(this.editor.tree, address).length;
    if (isRange) this.#selectRange(address);
    else this.#selectNode(this.node(address));
    const keys = {
      add: rank ? `${rank + 1}` : "A",
      choose: `${rank + 1}`,
      delete: "Delete",
      relabel: "L",
    };
    return this.press(keys[kind] ?? "Shift+A");
  }

  /** Each selection that the walking keys reach, nearest first, with the keys that lead to it. */
  *#routes() {
    const { editor, context } = this;
    const origin = editor.selection;
    const found = new Map([[JSON.stringify(origin), { selection: origin, keys: [] }]]);
    for (const { selection, keys } of found.values()) {
      editor.select(origin);
      if (selection) yield { selection, keys };
      for (const key of WALKING) {
        editor.select(selection);
        press(key, context);
        const name = JSON.stringify(editor.selection);
        if (!found.has(name))
          found.set(name, { selection: editor.selection, keys: [...keys, key] });
      }
    }
    editor.select(origin);
  }

  #selectNode({ id }) {
    for (const { selection, keys } of this.#routes()) {
      if (selection.anchor === id && selection.focus === id)
        return keys.forEach((key) => this.press(key));
    }
  }

  #selectRange(span) {
    const { tree } = this.editor;
    let best;
    for (const route of this.#routes()) {
      if (best?.length <= route.keys.length) break;
      let { selection, keys } = route;
      const { start, end } = placeOf(tree, selection.anchor);
      if (start !== span.start && end !== span.end) continue;
      const [direction, key] =
        start === span.start ? [1, "Shift+ArrowRight"] : [-1, "Shift+ArrowLeft"];
      for (let left = span.end - span.start; left >= 0; left--) {
        if (
          spanKey(selectedSpan(tree, selection)) === spanKey(span) &&
          !(best?.length <= keys.length)
        )
          best = keys;
        [selection, keys] = [extended(tree, selection, direction), [...keys, key]];
      }
    }
    for (const key of best) this.press(key);
  }
}
