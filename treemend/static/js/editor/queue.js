/** Submitting, and moving between sentences without a page load. */

import { spell } from "./core/spelling.js";
import { survey } from "./core/tree.js";
import { request } from "./sync/api.js";
/** @import { Editor } from "./editor.js" */
/** @import { Failure } from "./sync/draft.js" */

const REASONS = {
  "signed-out": "You are signed out. Sign in again, then try once more.",
  unreachable: "The server cannot be reached. Try again in a moment.",
  conflict: "This sentence was changed elsewhere. Choose a version, then try again.",
};

/** @param {number} sentence */
const addressOf = (sentence) => `/sentences/${sentence}/`;

/**
 * Lock the editor while `work` runs, and show why it failed if it does.
 * @param {Editor} editor
 * @param {() => Promise<Failure | null>} work
 */
async function whileBusy(editor, work) {
  if (editor.busy) return;
  editor.busy = true;
  editor.notify();
  try {
    const failure = await work();
    const { leaves } = survey(editor.tree);
    editor.problems = (failure ? problemsOf(failure) : []).map(({ message, leaf }) => ({
      message,
      leaf: leaf === null ? undefined : leaves[leaf],
    }));
  } finally {
    editor.busy = false;
    editor.notify();
  }
}

/** @param {Failure} failure */
const problemsOf = (failure) =>
  failure.kind === "refused" ? failure.problems : [{ message: REASONS[failure.kind], leaf: null }];

/**
 * Open a sentence once the present one is saved.
 * @param {Editor} editor
 * @param {number} sentence
 */
async function open(editor, sentence) {
  if (!(await editor.draft.flush())) return editor.draft.failure;
  const answer = await request(sentence);
  if (answer.kind !== "ok") return answer;
  if (history.state !== sentence) history.pushState(sentence, "", addressOf(sentence));
  editor.open(answer.task);
  return null;
}

/**
 * @param {Editor} editor
 * @param {number | null} sentence
 */
export const goTo = (editor, sentence) =>
  whileBusy(editor, async () => (sentence === null ? null : open(editor, sentence)));

/**
 * Point at spacing that joins or splits words and has no mark. Returns whether there is any
 * that the annotator has not been asked about.
 * @param {Editor} editor
 */
function querySpacing(editor) {
  const queries = editor.annotation.takeSpacingQueries();
  if (!queries.length) return false;
  editor.problems = queries.map(({ words, typed }) => ({
    message:
      `The marks give “${spell(words)}” where the text has “${typed}”. ` +
      "Mark it or change the text, or submit again to leave it so.",
    leaf: words[0]?.leaf,
    query: true,
  }));
  editor.notify();
  return true;
}

/** @param {Editor} editor */
export async function submit(editor) {
  if (editor.busy || querySpacing(editor)) return;
  await whileBusy(editor, async () => {
    const failure = await editor.draft.submit();
    if (failure) return failure;
    const { next, sentence } = editor.task;
    if (next === null) location.assign(editor.urls.work);
    const blocked = next === null ? null : await open(editor, next);
    editor.show({ notice: `Sentence ${sentence.number} is submitted.` });
    return blocked;
  });
}

/**
 * Follow Back and Forward, and save at once when the page is left or the network returns.
 * @param {Editor} editor
 */
export function followBrowser(editor) {
  const showAddress = () => {
    const { id } = editor.task.sentence;
    history.replaceState(id, "", addressOf(id));
  };
  showAddress();
  addEventListener("popstate", ({ state }) => goTo(editor, state).then(showAddress));
  addEventListener("online", () => editor.draft.flush());
  document.addEventListener("visibilitychange", () => editor.draft.flush());
  addEventListener("beforeunload", (event) => {
    if (editor.draft.isAtRisk) event.preventDefault();
  });
}
