/** Undo and redo over immutable snapshots. */

/**
 * @template State
 * @typedef {{past: readonly State[], present: State, future: readonly State[]}} History
 */

const MAX_STEPS = 500;

/** @type {<State>(present: State) => History<State>} */
export const begin = (present) => ({ past: [], present, future: [] });

/**
 * Add a step that can be undone.
 * @type {<State>(history: History<State>, next: State) => History<State>}
 */
export const record = ({ past, present }, next) => ({
  past: [...past, present].slice(-MAX_STEPS),
  present: next,
  future: [],
});

/**
 * Change the present without adding a step.
 * @type {<State>(history: History<State>, present: State) => History<State>}
 */
export const amend = (history, present) => ({ ...history, present });

/** @type {<State>(history: History<State>) => History<State>} */
export function undo(history) {
  const { past, present, future } = history;
  if (!past.length) return history;
  return { past: past.slice(0, -1), present: past[past.length - 1], future: [present, ...future] };
}

/** @type {<State>(history: History<State>) => History<State>} */
export function redo(history) {
  const { past, present, future } = history;
  if (!future.length) return history;
  return { past: [...past, present], present: future[0], future: future.slice(1) };
}
