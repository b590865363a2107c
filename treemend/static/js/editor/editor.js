/** The page's state. Commands change it, and views draw it whenever they are notified. */

import { Annotation } from "./core/annotation.js";
import { Conventions } from "./core/tokens.js";
import { survey } from "./core/tree.js";
import { actAs, request } from "./sync/api.js";
import { Backup } from "./sync/backup.js";
import { Draft } from "./sync/draft.js";
/** @import { Edit } from "./core/brackets.js" */
/** @import { Scheme } from "./core/labels.js" */
/** @import { Selection } from "./core/selection.js" */
/** @import { Tree } from "./core/tree.js" */
/** @import { Task } from "./sync/api.js" */

/**
 * @typedef {object} PageData
 * @property {number} user
 * @property {Scheme} scheme
 * @property {{work: string, login: string}} urls
 * @property {Task} task
 */

/**
 * A re-attachment under way: where the selection may go, and which of those is aimed at.
 * @typedef {{targets: Tree[], aimed: Tree | null}} Attaching
 */

/**
 * What lasts only until the next change or selection.
 * @typedef {{attaching: Attaching | null, notice: string}} Passing
 */

/** @type {Passing} */
const CALM = { attaching: null, notice: "" };

export class Editor {
  /** @type {(() => void)[]} */
  #listeners = [];
  #user;
  #conventions;
  passing = CALM;
  /**
   * Why the last submission or move failed. A `query` only asks, and goes at the next change.
   * @type {{message: string, leaf?: Tree, query?: boolean}[]}
   */
  problems = [];
  /** While the page submits or fetches a sentence, nothing can be edited. */
  busy = false;

  /** @param {PageData} data */
  constructor({ user, scheme, urls, task }) {
    this.#user = user;
    actAs(user);
    this.scheme = scheme;
    this.#conventions = new Conventions(scheme.tokenising);
    this.urls = urls;
    const { draft, annotation } = this.#load(task);
    this.draft = draft;
    this.annotation = annotation;
  }

  get task() {
    return this.draft.task;
  }

  get tree() {
    return this.annotation.tree;
  }

  get selection() {
    return this.annotation.selection;
  }

  /**
   * Call `listener` now and after every change.
   * @param {() => void} listener
   */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener();
  }

  notify() {
    for (const listener of this.#listeners) listener();
  }

  /** @param {Task} task */
  open(task) {
    Object.assign(this, this.#load(task));
    this.problems = [];
    this.show({});
  }

  /** @param {Partial<Passing>} passing */
  show(passing) {
    this.passing = { ...CALM, ...passing };
    this.notify();
  }

  /** @param {Selection | null} selection */
  select(selection) {
    this.annotation.select(selection);
    this.show({});
  }

  /**
   * Change the annotation and have it saved.
   * @param {(annotation: Annotation) => void} action
   */
  change(action) {
    if (this.busy) return;
    action(this.annotation);
    // A problem may be mended by now, unless it is with a word that is still untouched.
    const { places } = survey(this.tree);
    this.problems = this.problems.filter(
      ({ leaf, query }) => !query && leaf && places.get(leaf.id)?.node === leaf,
    );
    this.draft.update(this.annotation.content);
    this.show({});
  }

  /** @param {Edit} edit */
  apply(edit) {
    this.change((annotation) => annotation.apply(edit));
  }

  /** @param {Task} task */
  #load(task) {
    const { id, spaces } = task.sentence;
    const backup = new Backup(this.#user, id);
    const draft = new Draft(
      task,
      backup,
      (save) => request(id, save),
      () => this.notify(),
    );
    const source = { spaces, language: this.scheme.language, conventions: this.#conventions };
    return { draft, annotation: new Annotation(draft.content, source) };
  }
}
