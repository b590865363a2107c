/** The browser's copy of work that the server does not have yet. */

/** @import { Content } from "../core/annotation.js" */

/**
 * @typedef {object} Unsaved
 * @property {number} revision the one that it builds on
 * @property {Content} content
 * @property {Content | null} sent a save whose answer has not come
 */

export class Backup {
  #key;
  #storage;
  /** What this tab last read or wrote. Another tab's copy is not this one's to remove. */
  #own = "";
  /** False once the browser has refused to keep the copy, being full or set to store nothing. */
  works = true;

  /**
   * @param {number} user
   * @param {number} sentence
   * @param {() => Pick<Storage, "getItem" | "setItem" | "removeItem">} [storage]
   */
  constructor(user, sentence, storage = () => localStorage) {
    this.#key = `treemend:draft:${user}:${sentence}`;
    this.#storage = storage;
  }

  /** @returns {Unsaved | null} */
  read() {
    try {
      this.#own = this.#storage().getItem(this.#key) ?? "";
      return this.#own ? JSON.parse(this.#own) : null;
    } catch {
      return null;
    }
  }

  /** @param {Unsaved | null} unsaved */
  write(unsaved) {
    try {
      const storage = this.#storage();
      if (unsaved) storage.setItem(this.#key, (this.#own = JSON.stringify(unsaved)));
      else if (storage.getItem(this.#key) === this.#own) storage.removeItem(this.#key);
      this.works = true;
    } catch {
      this.works = false;
    }
  }
}
