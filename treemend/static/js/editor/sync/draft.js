/** Keeps the server's copy of one annotation up to date, one request at a time. */

import { sameContent } from "../core/annotation.js";
import { fromJson, isToken, survey } from "../core/tree.js";
/** @import { Content } from "../core/annotation.js" */
/** @import { Answer, Save, Task } from "./api.js" */
/** @import { Backup } from "./backup.js" */

/** @typedef {Exclude<Answer, {kind: "ok"}>} Failure */

const PAUSE_MS = 700;
const RETRY_MS = { first: 1000, longest: 15_000 };

/** @type {(task: Content) => Content} */
const contentOf = ({ tree, corrected_text }) => ({ tree, corrected_text });

/**
 * Whether a backup is of this sentence. After a new installation, ids are used again.
 * @type {(content: Content, task: Task) => boolean}
 */
function belongsTo({ tree }, { sentence }) {
  const tokens = survey(fromJson(tree)).leaves.filter(isToken);
  return JSON.stringify(tokens.map(({ word }) => word)) === JSON.stringify(sentence.tokens);
}

export class Draft {
  /** The server's latest word on the sentence. */
  task;
  /** What the annotator has now. */
  content;
  /** Why the last request failed, if it did. @type {Failure | null} */
  failure = null;

  /** The revision that `content` builds on. It lags behind the task's if the backup was stale. */
  #revision;
  /** A save without an answer. It is repeated first, as it may be stored. @type {Content | null} */
  #sent = null;
  #backup;
  #send;
  #onChange;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;
  #retryMs = RETRY_MS.first;

  /**
   * Takes up any work on the sentence that an earlier page left in the backup.
   * @param {Task} task
   * @param {Backup} backup
   * @param {(save: Save) => Promise<Answer>} send
   * @param {() => void} onChange
   */
  constructor(task, backup, send, onChange) {
    this.task = task;
    this.content = contentOf(task);
    this.#revision = task.revision;
    this.#backup = backup;
    this.#send = send;
    this.#onChange = onChange;

    const left = backup.read();
    if (left && belongsTo(left.content, task) && !sameContent(left.content, task)) {
      this.content = left.content;
      this.#revision = left.revision;
      this.#sent = left.sent;
      this.#saveIn(0);
    }
    this.#keepBackup();
  }

  get isSaved() {
    const current = !this.#sent && this.#revision === this.task.revision;
    return current && sameContent(this.content, this.task);
  }

  /** Whether closing the page now would lose work. */
  get isAtRisk() {
    return !this.isSaved && !this.#backup.works;
  }

  /** @param {Content} content */
  update(content) {
    this.content = content;
    this.#keepBackup();
    this.#saveIn(PAUSE_MS);
  }

  /** Save now. Resolves to whether the server has everything. */
  flush() {
    return this.#inTurn(() => this.#saveAll());
  }

  /** Save, then submit. Resolves to the failure, or to null on success. */
  submit() {
    return this.#inTurn(async () => {
      if (!(await this.#saveAll())) return this.failure;
      const answer = await this.#put(this.content, true);
      if (answer.kind === "ok") return null;
      if (answer.kind === "conflict") this.failure = answer;
      return answer;
    });
  }

  /**
   * End a conflict: the next `update` builds on the server's version.
   * @param {Task} theirs
   */
  resolve(theirs) {
    this.#buildOn(theirs);
    this.failure = null;
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  #inTurn(work) {
    const done = this.#queue.then(work).finally(this.#onChange);
    this.#queue = done.catch(() => {}); // The caller hears of an error; later saves still run.
    return done;
  }

  async #saveAll() {
    clearTimeout(this.#timer);
    if (this.failure?.kind === "conflict") return false;
    while (!this.isSaved) {
      this.#sent ??= this.content;
      this.#keepBackup();
      const answer = await this.#put(this.#sent, false);
      const answered = answer.kind !== "unreachable" && answer.kind !== "signed-out";
      if (answered) this.#sent = null;
      this.#keepBackup();
      if (answer.kind === "ok") continue;
      this.failure = answer;
      if (!answered) this.#retry();
      return false;
    }
    this.failure = null;
    this.#retryMs = RETRY_MS.first;
    return true;
  }

  /**
   * @param {Content} content
   * @param {boolean} submit
   * @returns {Promise<Answer>}
   */
  async #put(content, submit) {
    const base = this.#revision === this.task.revision ? [this.task] : [];
    const answer = await this.#send({ ...content, revision: this.#revision, submit });
    // What was sent counts as saved even if the server tidied it, or it would be sent for ever.
    if (answer.kind === "ok") this.#buildOn({ ...answer.task, ...content });
    if (answer.kind !== "conflict" || answer.task.revision === this.#revision) return answer;
    // A newer revision that holds only what this page already has leaves nothing to choose.
    if (![content, ...base].some((known) => sameContent(known, answer.task))) return answer;
    this.#buildOn(answer.task);
    return !submit && sameContent(content, answer.task)
      ? { kind: "ok", task: answer.task }
      : this.#put(content, submit);
  }

  /** @param {Task} task */
  #buildOn(task) {
    this.task = task;
    this.#revision = task.revision;
  }

  #retry() {
    this.#saveIn(this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
  }

  /** @param {number} milliseconds */
  #saveIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  #keepBackup() {
    const unsaved = { revision: this.#revision, content: this.content, sent: this.#sent };
    this.#backup.write(this.isSaved ? null : unsaved);
  }
}
