/** One sentence being edited: its tree, corrected text and selection, in one history. */

import { compare, followMarks, spellsText } from "./comparison.js";
import { amend, begin, record, redo, undo } from "./history.js";
import { surviving } from "./selection.js";
import { correctedWords, spell } from "./spelling.js";
import { fromJson, toJson } from "./tree.js";
/** @import { Edit } from "./brackets.js" */
/** @import { Comparison } from "./comparison.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Source } from "./spelling.js" */
/** @import { Tree, TreeJson } from "./tree.js" */

/**
 * The part of an annotation that is saved.
 * @typedef {{tree: TreeJson, corrected_text: string}} Content
 */
/** @typedef {{tree: Tree, text: string, selection: Selection | null}} Snapshot */

/** @type {(content: Content) => Snapshot} */
const snapshotOf = (content) => ({
  tree: fromJson(content.tree),
  text: content.corrected_text,
  selection: null,
});

/** @type {(tree: Tree, text: string) => string} */
const fingerprint = (tree, text) => JSON.stringify([toJson(tree), text]);

/** @type {(one: Content, other: Content) => boolean} */
export const sameContent = (one, other) =>
  fingerprint(fromJson(one.tree), one.corrected_text) ===
  fingerprint(fromJson(other.tree), other.corrected_text);

export class Annotation {
  #history;
  #source;
  /** Whether the latest step is a run of typing that the next keystroke joins. */
  #typing = false;
  /** @type {{tree: Tree, text: string, found: Comparison} | undefined} */
  #compared;
  /** The differences in spacing that the annotator has been asked about. @type {Set<string>} */
  #queried = new Set();

  /**
   * @param {Content} content
   * @param {Source} source
   */
  constructor(content, source) {
    this.#history = begin(snapshotOf(content));
    this.#source = source;
  }

  get tree() {
    return this.#history.present.tree;
  }

  get text() {
    return this.#history.present.text;
  }

  get selection() {
    return this.#history.present.selection;
  }

  /** @returns {Content} */
  get content() {
    return { tree: toJson(this.tree), corrected_text: this.text };
  }

  /** The tokens that the marks spell. */
  get words() {
    return correctedWords(this.tree, this.#source);
  }

  get comparison() {
    const { tree, text } = this;
    if (this.#compared?.tree !== tree || this.#compared.text !== text) {
      this.#compared = { tree, text, found: compare(this.words, text, this.#source.conventions) };
    }
    return this.#compared.found;
  }

  get differences() {
    return this.comparison.differences;
  }

  /** How the marks and the text stand to each other. */
  get agreement() {
    if (!spellsText(this.words, this.text)) return "differ";
    return this.differences.length ? "spacing" : "agree";
  }

  /** The places to ask about if only spacing differs. Each is given once. */
  takeSpacingQueries() {
    if (this.agreement !== "spacing") return [];
    return this.differences.filter(({ words, typed }) => {
      const key = JSON.stringify([words.map(({ leaf }) => leaf.id), typed]);
      return !this.#queried.has(key) && this.#queried.add(key);
    });
  }

  get canUndo() {
    return this.#history.past.length > 0;
  }

  get canRedo() {
    return this.#history.future.length > 0;
  }

  /** @param {Selection | null} selection */
  select(selection) {
    this.#history = amend(this.#history, { ...this.#history.present, selection });
    this.endTyping();
  }

  /** @param {Edit} edit */
  apply({ tree, selection }) {
    const text = followMarks(this.comparison, correctedWords(tree, this.#source));
    this.#record({ tree, text, selection: surviving(tree, selection ?? this.selection) });
  }

  /** @param {string} text */
  type(text) {
    if (text === this.text) return;
    const next = { ...this.#history.present, text };
    this.#history = (this.#typing ? amend : record)(this.#history, next);
    this.#typing = true;
  }

  endTyping() {
    this.#typing = false;
  }

  takeTextFromMarks() {
    this.#record({ ...this.#history.present, text: spell(this.words) });
  }

  /**
   * Put another version in this one's place, as a step that can be undone.
   * @param {Content} content
   */
  replaceWith(content) {
    this.#record(snapshotOf(content));
  }

  undo() {
    this.#history = undo(this.#history);
    this.endTyping();
  }

  redo() {
    this.#history = redo(this.#history);
    this.endTyping();
  }

  /** @param {Snapshot} next */
  #record(next) {
    if (fingerprint(next.tree, next.text) === fingerprint(this.tree, this.text)) return;
    this.#history = record(this.#history, next);
    this.endTyping();
  }
}
