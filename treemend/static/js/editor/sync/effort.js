/** The active time and the actions spent on a sentence since its last save. */

/** A longer silence is a break, and does not count. */
const IDLE_MS = 30_000;

export class Effort {
  #milliseconds = 0;
  #actions = 0;
  /** @type {number | null} */
  #lastSeen = null;

  /**
   * Note a sign that the annotator is at work.
   * @param {number} now in milliseconds
   * @param {boolean} isAction whether it is a key press, a click or a drag
   */
  notice(now, isAction) {
    const silence = now - (this.#lastSeen ?? now);
    if (silence <= IDLE_MS) this.#milliseconds += silence;
    this.#lastSeen = now;
    this.#actions += Number(isAction);
  }

  /** The annotator is elsewhere until the next sign. */
  pause() {
    this.#lastSeen = null;
  }

  get unreported() {
    return { seconds: Math.floor(this.#milliseconds / 1000), actions: this.#actions };
  }

  /** @param {{seconds: number, actions: number}} reported what the server has now stored */
  acknowledge({ seconds, actions }) {
    this.#milliseconds -= 1000 * seconds;
    this.#actions -= actions;
  }
}
