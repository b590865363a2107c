/** Correcting the text. The marks follow it. */

import { correctedForm, objectionTo, setCorrectedForm } from "../core/marks.js";
import { selectedLeaves } from "../core/selection.js";
import { spliced } from "../core/text.js";
import { onSelection, wordsOf } from "./behaviour.js";
/** @import { Editor } from "../editor.js" */
/** @import { Command, Context, Selected } from "./behaviour.js" */

/**
 * The stretch of the text that the selected words spell, if any.
 * @param {Editor} editor
 */
function selectedStretch({ tree, selection, annotation }) {
  const leaves = selection ? selectedLeaves(tree, selection) : [];
  const words = annotation.locatedWords.filter(({ leaf }) => leaves.includes(leaf));
  return words.length ? { from: words[0].from, to: words[words.length - 1].to } : null;
}

/** @param {Editor} editor */
export function hintOnSelection(editor) {
  const stretch = selectedStretch(editor);
  if (!stretch) return undefined;
  return editor.sheet.assistant.hints.find(
    ({ from, to }) => from < stretch.to && stretch.from < to,
  );
}

/**
 * The rank of the hint that the key takes: the one at the caret or the selection, or the first.
 * @param {Pick<Context, "editor" | "field">} context
 */
export function hintAtHand({ editor, field }) {
  const [{ hints }, caret] = [editor.sheet.assistant, field.caret()];
  const near =
    caret === null
      ? hintOnSelection(editor)
      : hints.find(({ from, to }) => from <= caret && caret <= to);
  return near ? hints.indexOf(near) : 0;
}

/**
 * A marked word keeps its kind of mark if that still fits. All else is marked as typed text is.
 * @param {Selected} context
 */
async function correct(context) {
  const { editor, prompt, tree, selection } = context;
  const [{ text }, stretch] = [editor.annotation, selectedStretch(editor)];
  if (!stretch) return;
  const form = await prompt.askText(
    `${wordsOf(context)} should be`,
    text.slice(stretch.from, stretch.to),
  );
  if (form === null) return;
  const [leaf] = selectedLeaves(tree, selection);
  if (correctedForm(tree, selection) && /^\S+$/.test(form) && !objectionTo(leaf, form)) {
    editor.editSelection((tree, at) => setCorrectedForm(tree, at, form));
  } else {
    const corrected = spliced(text, stretch, form);
    editor.change((annotation) =>
      annotation.setText(form ? corrected : corrected.replace("  ", " ").trim()),
    );
  }
}

/** @type {Command[]} */
export const TEXT = [
  {
    id: "type-text",
    title: "Type in the corrected text",
    keys: ["T"],
    run: ({ field }) => field.focus(),
  },
  {
    id: "correct",
    title: "Type the correction of these words…",
    keys: ["E"],
    ...onSelection(
      "words of the corrected text",
      (_tree, _at, editor) => selectedStretch(editor),
      correct,
    ),
  },
  {
    id: "take-crowd",
    title: "Start from the crowd’s correction",
    keys: ["Shift+T"],
    needs: "No crowd study has corrected this sentence.",
    enabled: ({ sheet }) => sheet.crowdTexts.length > 0,
    run: ({ editor }, rank = 0) =>
      editor.change((annotation) => annotation.setText(editor.sheet.crowdTexts[rank])),
  },
  {
    id: "take-hint",
    title: "Take the suggested spelling",
    keys: ["Y", "F2"],
    needs: "Nothing in the text is underlined.",
    enabled: ({ sheet }) => sheet.assistant.hints.length > 0,
    run(context, rank = hintAtHand(context)) {
      const { editor } = context;
      const hint = editor.sheet.assistant.hints[rank];
      editor.change((annotation) =>
        annotation.setText(spliced(annotation.text, hint, hint.corrections[0])),
      );
    },
  },
];
