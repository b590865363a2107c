/** Bracket text that is not a tree yet. The server cannot hold it, so the browser does. */

import { NotationError, readNotation } from "../core/notation.js";
/** @import { Backup } from "./backup.js" */

export class Unread {
  /** @type {{text: string, error: NotationError} | null} */
  fault = null;
  #tokens;
  #backup;

  /**
   * Takes up what an earlier page left.
   * @param {string[]} tokens the sentence's
   * @param {Backup<{text: string, tokens: string[]}>} backup
   */
  constructor(tokens, backup) {
    this.#tokens = tokens;
    this.#backup = backup;
    const left = backup.read();
    if (left?.tokens.join("") === tokens.join("")) this.read(left.text);
  }

  /** Whether closing the page now would lose the text. */
  get isAtRisk() {
    return this.fault !== null && !this.#backup.holds;
  }

  /**
   * The text's tree, or else null, and the text is kept.
   * @param {string} text
   */
  read(text) {
    try {
      const tree = readNotation(text, this.#tokens);
      this.discard();
      return tree;
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      this.fault = { text, error };
      this.#backup.write({ text, tokens: this.#tokens });
      return null;
    }
  }

  discard() {
    this.fault = null;
    this.#backup.write(null);
  }
}
