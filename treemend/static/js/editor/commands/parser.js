/** Following the parser's advice, and the checks. */

import { OFFERED, choicesFor } from "../core/choices.js";
import { takeReading } from "../core/readings.js";
import { selectedSpan } from "../core/selection.js";
import { overlaps, tokenSpan } from "../core/spans.js";
import { survey } from "../core/tree.js";
import { onSelection } from "./behaviour.js";
/** @import { Editor } from "../editor.js" */
/** @import { Behaviour, Command } from "./behaviour.js" */

/**
 * Select the next of some nodes in reading order, going round.
 * @param {Editor} editor
 * @param {(number | undefined)[]} ids
 * @param {-1 | 1} direction
 */
function walk(editor, ids, direction) {
  const order = [...survey(editor.tree).places.keys()];
  if (direction < 0) order.reverse();
  const here = order.indexOf(editor.selection?.focus ?? 0) + 1;
  const id = [...order.slice(here), ...order.slice(0, here)].find((id) => ids.includes(id));
  if (id) editor.select({ anchor: id, focus: id });
}

/** @type {(direction: -1 | 1) => Behaviour} */
const walkingDoubts = (direction) => ({
  needs: "The parser has no doubts here.",
  enabled: (editor) => editor.doubts().length > 0,
  run: ({ editor }) =>
    walk(
      editor,
      editor.doubts().map(({ id }) => id),
      direction,
    ),
});

/**
 * The rank of the reading that the key takes: the first that concerns the selection, or the first.
 * @param {Editor} editor
 */
export function readingAtHand(editor) {
  const { tree, selection } = editor;
  const tokens = selection && tokenSpan(tree, selectedSpan(tree, selection));
  const concerned = editor
    .readings()
    .findIndex((reading) => reading.some((change) => tokens && overlaps(change, tokens)));
  return Math.max(0, concerned);
}

/**
 * The problem on the selected node, or else the first.
 * @param {Editor} editor
 */
export function problemAtHand({ sheet: { problems }, selection }) {
  return problems.find(({ id }) => id && id === selection?.focus) ?? problems.at(0);
}

/** @type {Command[]} */
export const PARSER = [
  {
    id: "choose",
    title: "Take a numbered suggestion",
    keys: Array.from({ length: OFFERED }, (_, rank) => `${rank + 1}`),
    ...onSelection(
      "words or a phrase that the parser has suggestions for",
      (tree, selection, { advice }) => choicesFor(tree, selection, advice).length,
      ({ editor, tree, selection }, rank = 0) => {
        const choice = choicesFor(tree, selection, editor.advice)[rank];
        if (choice) editor.apply(choice.edit());
      },
    ),
  },
  { id: "next-doubt", title: "Next doubtful label or tag", keys: ["N"], ...walkingDoubts(1) },
  { id: "previous-doubt", title: "Previous doubtful one", keys: ["Shift+N"], ...walkingDoubts(-1) },
  {
    id: "take-reading",
    title: "Take the other reading",
    keys: ["O"],
    needs: "The parser has no other close reading.",
    enabled: (editor) => editor.readings().length > 0,
    run: ({ editor }, rank = readingAtHand(editor)) =>
      editor.apply(takeReading(editor.tree, editor.readings()[rank])),
  },
  {
    id: "next-problem",
    title: "Go to the next problem",
    keys: ["P"],
    needs: "The checks have nothing to point at.",
    enabled: ({ sheet }) => sheet.problems.some(({ id }) => id),
    run: ({ editor }) =>
      walk(
        editor,
        editor.sheet.problems.map(({ id }) => id),
        1,
      ),
  },
  {
    id: "dismiss",
    title: "Dismiss the warning",
    keys: ["Shift+P"],
    needs: "Only a warning can be dismissed.",
    enabled: (editor) => problemAtHand(editor)?.severity === "warning",
    run({ editor }) {
      const problem = problemAtHand(editor);
      if (problem) editor.change((annotation) => annotation.dismiss(problem.key));
    },
  },
];
