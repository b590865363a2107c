/** How far the adjudication of one sentence has come. With fewer than two rivals it is empty. */

import { differencesOf, optionIn } from "./core/differences.js";
import { nameOf } from "./core/naming.js";
import { outlineOf } from "./core/outline.js";
import { contains, spanKey } from "./core/spans.js";
import { fromJson, isLeaf, survey } from "./core/tree.js";
import { cached } from "./reacting.js";
/** @import { Difference } from "./core/differences.js" */
/** @import { Name } from "./core/naming.js" */
/** @import { Sheet } from "./sheet.js" */

/**
 * `option` is the one that the tree follows, or -1 if it has been edited into something else.
 * @typedef {{difference: Difference, name: Name, option: number, settled: boolean}} Choice
 */

export class Adjudication {
  #sheet;
  /** The key of the difference that the adjudicator has gone to. */
  #visited = "";

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
  }

  get rivals() {
    return this.#sheet.draft.task.rivals ?? [];
  }

  #differences = cached(
    () => [this.#sheet.draft.task.inputs?.join(), this.rivals.length],
    () => {
      if (this.rivals.length < 2) return [];
      const start = outlineOf(fromJson(this.#sheet.draft.task.start_tree));
      return differencesOf(this.rivals.map(({ tree }) => fromJson(tree))).map((difference) => ({
        difference,
        name: nameOf(difference),
        atFirst: optionIn(start, difference),
      }));
    },
  );

  /**
   * A difference is settled by choosing an option, or by editing that part of the tree.
   * @type {() => Choice[]}
   */
  choices = cached(
    () => [this.#differences(), this.#sheet.annotation.tree, this.#sheet.annotation.dismissed],
    () => {
      const { tree, dismissed } = this.#sheet.annotation;
      const outline = this.#differences().length ? outlineOf(tree) : null;
      return this.#differences().map(({ difference, name, atFirst }) => {
        const option = outline ? optionIn(outline, difference) : -1;
        const settled = option !== atFirst || dismissed.includes(difference.key);
        return { difference, name, option, settled };
      });
    },
  );

  get open() {
    return this.choices().filter(({ settled }) => !settled);
  }

  /** The difference that the keys decide. */
  get current() {
    return (
      this.choices().find(({ difference }) => difference.key === this.#visited) ?? this.open.at(0)
    );
  }

  /** @param {Choice | undefined} choice nothing for the first that is open */
  visit(choice) {
    this.#visited = choice?.difference.key ?? "";
  }

  /**
   * The nodes of the present tree that some choices are about. Where the tree has none of a
   * choice's brackets, those are what it would gather.
   * @param {readonly Choice[]} choices
   */
  nodesIn(choices) {
    const places = [...survey(this.#sheet.annotation.tree).places.values()];
    return choices.flatMap(({ difference }) => {
      const { spans } = difference;
      const keys = new Set(spans.map(spanKey));
      const phrases = places.filter(
        ({ node, parent, tokens }) => parent && !isLeaf(node) && keys.has(spanKey(tokens)),
      );
      if (phrases.length) return phrases.map(({ node }) => node);
      const within = places.filter(
        (place) =>
          place.parent &&
          contains(difference, place.tokens) &&
          (spans.length || isLeaf(place.node)),
      );
      const nodes = within.map(({ node }) => node);
      return within.flatMap(({ node, parent }) => (parent && nodes.includes(parent) ? [] : node));
    });
  }
}
