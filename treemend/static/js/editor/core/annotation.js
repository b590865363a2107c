/** One sentence being edited: its tree, corrected text and selection, in one history. */

import { relabel } from "./brackets.js";
import { amend, begin, record, redo, undo } from "./history.js";
import { selecting, surviving } from "./selection.js";
import { correctedWords } from "./spelling.js";
import { followMarks, locate } from "./text.js";
import { fromJson, placeOf, successor, survey, toJson } from "./tree.js";
/** @import { Advice } from "./advice.js" */
/** @import { Edit } from "./brackets.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Source } from "./spelling.js" */
/** @import { Tree, TreeJson } from "./tree.js" */

/**
 * The part of an annotation that is saved.
 * @typedef {object} Content
 * @property {TreeJson} tree
 * @property {string} corrected_text
 * @property {TreeJson | null} corrected_start the parse of the correction that the tree builds on
 * @property {readonly string[]} dismissed the keys of dismissed warnings and settled differences
 */

/**
 * @typedef {object} Snapshot
 * @property {Tree} tree
 * @property {string} text
 * @property {Tree | null} correctedStart
 * @property {readonly string[]} dismissed
 * @property {Selection | null} selection
 * @property {Tree | null} toMark the tree that the server is still to put the text's marks on
 */

/** @typedef {{tree: Tree, text: string, reparse: boolean}} Question */

/** @type {(tree: Tree, text: string, dismissed: readonly string[]) => string} */
const fingerprint = (tree, text, dismissed) =>
  JSON.stringify([toJson(tree), text, dismissed.toSorted()]);

/** @type {WeakMap<Content, string>} */
const fingerprints = new WeakMap();

/** @param {Content} content */
function fingerprintOf(content) {
  const { tree, corrected_text: text, dismissed } = content;
  const known = fingerprints.get(content) ?? fingerprint(fromJson(tree), text, dismissed);
  fingerprints.set(content, known);
  return known;
}

/** @type {(one: Content, other: Content) => boolean} */
export const sameContent = (one, other) => fingerprintOf(one) === fingerprintOf(other);

/**
 * A tree's brackets and tags, whatever the marks on its words.
 * @type {(node: Tree) => string}
 */
const shape = (node) => `(${node.label}${node.children.map(shape).join("")})`;

/** @type {(content: Content) => Snapshot} */
const snapshotOf = (content) => ({
  tree: fromJson(content.tree),
  text: content.corrected_text,
  correctedStart: content.corrected_start && fromJson(content.corrected_start),
  dismissed: content.dismissed,
  selection: null,
  toMark: null,
});

export class Annotation {
  #history;
  #source;
  #parse;
  #reparsing;
  /** The run of typing that the next keystroke in the same field joins, with the tree before it. */
  #run = /** @type {{field: "text" | "brackets", tree: Tree} | null} */ (null);
  /** Leaves corrected by hand, which are to take the corrected form's tag. @type {WeakSet<Tree>} */
  #untagged = new WeakSet();

  /**
   * @param {Content} content
   * @param {Source} source
   * @param {TreeJson} parse the starting tree for the sentence as written
   * @param {boolean} reparsing whether the parse of the correction may replace it while untouched
   */
  constructor(content, source, parse, reparsing) {
    this.#reparsing = reparsing;
    this.#history = begin(snapshotOf(content));
    this.#source = source;
    this.#parse = fromJson(parse);
  }

  get #present() {
    return this.#history.present;
  }

  get tree() {
    return this.#present.tree;
  }

  get text() {
    return this.#present.text;
  }

  get selection() {
    return this.#present.selection;
  }

  get dismissed() {
    return this.#present.dismissed;
  }

  /** The parser's tree that the annotator builds on. */
  get start() {
    return this.#present.correctedStart ?? this.#parse;
  }

  /** @returns {Content} */
  get content() {
    const { tree, text, correctedStart, dismissed } = this.#present;
    const corrected_start = correctedStart && toJson(correctedStart);
    return { tree: toJson(tree), corrected_text: text, corrected_start, dismissed };
  }

  /** The tokens that the marks spell. */
  get words() {
    return correctedWords(this.tree, this.#source);
  }

  /** The words with their stretches of the text. There are none while it is ahead of the marks. */
  get locatedWords() {
    const { words } = this;
    return locate(words, this.text)?.map((stretch, at) => ({ ...words[at], ...stretch })) ?? [];
  }

  get awaitsMarks() {
    return this.#present.toMark !== null;
  }

  /**
   * What to ask the server, if the text awaits its marks.
   * @returns {Question | null}
   */
  get question() {
    const { toMark, text } = this.#present;
    return toMark && { tree: toMark, text, reparse: this.#mayReparse(this.tree) };
  }

  get canUndo() {
    return this.#history.past.length > 0;
  }

  get canRedo() {
    return this.#history.future.length > 0;
  }

  /** @param {Selection | null} selection */
  select(selection) {
    this.#amend({ selection });
    this.endTyping();
  }

  /**
   * @param {Edit} edit
   * @param {"brackets"} [field] where it was typed, if it is part of a run of typing
   */
  apply({ tree, selection }, field) {
    const [before, after] = [this.words, correctedWords(tree, this.#source)];
    const text = this.#isTextAhead ? this.text : followMarks(this.text, before, after);
    const forms = new Map(before.map(({ leaf, form }) => [leaf.id, form]));
    const corrected = after.filter(({ leaf, form }) => (forms.get(leaf.id) ?? form) !== form);
    const reparse = text !== this.text && this.#mayReparse(tree);
    if (!reparse && !field) for (const { leaf } of corrected) this.#untagged.add(leaf);
    const toMark = reparse || this.awaitsMarks ? tree : null;
    const kept = surviving(tree, selection ?? this.selection);
    this.#step({ tree, text, toMark, selection: kept }, field);
  }

  /**
   * Each keystroke's marks are made from the tree before the run, so half-typed words leave none.
   * @param {string} text
   */
  type(text) {
    const toMark = this.#run?.field === "text" ? this.#run.tree : this.tree;
    this.#step({ text, toMark }, "text");
  }

  /**
   * Change the text as a step of its own.
   * @param {string} text
   */
  setText(text) {
    this.#step({ text, toMark: this.tree });
  }

  endTyping() {
    this.#run = null;
  }

  /** Have the server confirm that the marks are all that the text needs. */
  doubtMarks() {
    this.#amend({ toMark: this.tree });
  }

  /**
   * Take the server's marks into the step that asked for them. An answer that comes late is dropped.
   * @param {Question} question
   * @param {{tree: TreeJson, reparsed: boolean}} answer
   */
  takeMarks(question, answer) {
    if (question.tree !== this.#present.toMark || question.text !== this.text) return;
    const tree = successor(answer.tree, this.tree);
    this.#amend({ tree, toMark: null, selection: surviving(tree, this.selection) });
    if (!answer.reparsed) return;
    const asParsed = fingerprint(tree, "", []) === fingerprint(this.#parse, "", []);
    this.#amend({ correctedStart: asParsed ? null : tree });
  }

  /**
   * Give the words that were corrected by hand the tags of their new forms.
   * @param {Advice} advice for the present words
   */
  takeTags(advice) {
    for (const leaf of survey(this.tree).leaves.filter((leaf) => this.#untagged.delete(leaf))) {
      const [tag] = advice.tags(placeOf(this.tree, leaf.id).tokens);
      if (tag && !leaf.label.startsWith(`${tag}-`)) {
        this.#amend({ tree: relabel(this.tree, selecting(leaf), tag).tree });
      }
    }
  }

  /** The tags are as the annotator wants them, whatever advice is still to come. */
  keepTags() {
    this.#untagged = new WeakSet();
  }

  /**
   * Take one side of a difference between annotators, and remember that, in one step.
   * @param {Tree} tree
   * @param {string} key the difference's
   */
  settle(tree, key) {
    const text = followMarks(this.text, this.words, correctedWords(tree, this.#source));
    const dismissed = [...new Set([...this.dismissed, key])];
    this.#step({ tree, text, dismissed, toMark: this.awaitsMarks ? tree : null });
  }

  /** @param {string} key a warning's */
  dismiss(key) {
    this.#step({ dismissed: [...this.dismissed, key] });
  }

  /**
   * Put another version in this one's place, as a step that can be undone.
   * @param {Content} content
   */
  replaceWith(content) {
    this.#step(snapshotOf(content));
  }

  undo() {
    this.#history = undo(this.#history);
    this.endTyping();
  }

  redo() {
    this.#history = redo(this.#history);
    this.endTyping();
  }

  /** Whether a typed space splits a word that has no mark for it yet. */
  get #isTextAhead() {
    return (
      this.awaitsMarks && this.locatedWords.some(({ from, to, form }) => to - from > form.length)
    );
  }

  /** @param {Tree} tree */
  #mayReparse(tree) {
    return this.#reparsing && shape(tree) === shape(this.start);
  }

  /** @param {Partial<Snapshot>} changes */
  #amend(changes) {
    this.#history = amend(this.#history, { ...this.#present, ...changes });
  }

  /**
   * @param {Partial<Snapshot>} changes
   * @param {"text" | "brackets"} [field]
   */
  #step(changes, field) {
    const next = { ...this.#present, ...changes };
    const [was, now] = [this.#present, next].map((s) => fingerprint(s.tree, s.text, s.dismissed));
    if (was === now) return;
    const continuing = field !== undefined && this.#run?.field === field;
    if (!continuing) this.#run = field ? { field, tree: this.tree } : null;
    this.#history = (continuing ? amend : record)(this.#history, next);
  }
}
