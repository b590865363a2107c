/** Notes, and going from sentence to sentence. */

import { addNote, goTo, submit } from "../queue.js";
/** @import { Command, Context } from "./behaviour.js" */

/**
 * Ask for a note's text, and again with the same text if it cannot be sent.
 * @param {Context} context
 * @param {"flag" | "skip"} kind
 * @param {string} title
 */
async function askNote({ editor, prompt }, kind, title) {
  const objection = (/** @type {string} */ text) =>
    text || kind === "flag" ? "" : "Give a reason, or press Esc.";
  let text = await prompt.askText(title, "", objection);
  while (text !== null && !(await addNote(editor, kind, text))) {
    text = await prompt.askText(editor.passing.alert, text, objection);
  }
}

/** @type {Command[]} */
export const NOTES = [
  {
    id: "comment",
    title: "Read and write comments",
    keys: ["K"],
    button: "Notes",
    run: ({ open }) => open.notes(),
  },
  {
    id: "flag",
    title: "Flag for the lead, or take the flag off",
    keys: ["G"],
    button: "Flag",
    active: ({ task }) => task.flagged,
    run: (context) =>
      context.editor.task.flagged
        ? addNote(context.editor, "unflag", "")
        : askNote(context, "flag", "What should the lead look at?"),
  },
  {
    id: "skip",
    title: "Skip this sentence, with a reason…",
    keys: ["Shift+PageDown"],
    button: "Skip",
    needs: "An adjudication is not skipped: go on to the next sentence.",
    enabled: ({ task }) => task.mode !== "adjudication",
    run: (context) => askNote(context, "skip", "Why can this sentence not be annotated?"),
  },
];

/** @type {Command[]} */
export const SENTENCES = [
  {
    id: "previous",
    title: "Previous sentence",
    keys: ["PageUp"],
    button: "‹",
    needs: "This is your first sentence.",
    enabled: ({ task }) => task.previous !== null,
    run: ({ editor }) => goTo(editor, editor.task.previous),
  },
  {
    id: "next",
    title: "Next sentence, keeping this draft",
    keys: ["PageDown"],
    button: "›",
    needs: "No other sentence is waiting.",
    enabled: ({ task }) => task.next !== null && task.next !== task.sentence.id,
    run: ({ editor }) => goTo(editor, editor.task.next),
  },
  {
    id: "submit",
    title: "Submit and open the next sentence",
    keys: ["Mod+Enter"],
    button: "Submit",
    run: ({ editor }) => submit(editor),
  },
];
