/** Settling the differences between annotators. Elsewhere these keys follow the parser's advice. */

import { choose } from "../core/differences.js";
/** @import { Editor } from "../editor.js" */
/** @import { Behaviour, Command } from "./behaviour.js" */

/** @param {Editor} editor */
const isDisputed = ({ sheet }) => sheet.adjudication.choices().length > 0;

/** @type {(direction: -1 | 1) => Behaviour} */
const walking = (direction) => ({
  enabled: isDisputed,
  run({ editor }) {
    const { adjudication } = editor.sheet;
    const [choices, { current }] = [adjudication.choices(), adjudication];
    // From free editing, the key first comes back to the present difference.
    const at = current ? choices.indexOf(current) + (editor.selection ? 0 : direction) : 0;
    adjudication.visit(choices.at(at % choices.length));
    editor.select(null);
  },
});

/** @type {Command[]} */
export const ADJUDICATING = [
  {
    id: "settle",
    title: "With nothing selected, take that side of the difference",
    keys: ["1", "2", "3", "4", "5"],
    enabled: ({ sheet, selection }) => !selection && Boolean(sheet.adjudication.current),
    run({ editor }, option = 0) {
      const { adjudication } = editor.sheet;
      const difference = adjudication.current?.difference;
      if (!difference?.options[option]) return;
      adjudication.visit(undefined);
      const tree = choose(editor.tree, difference, option);
      editor.change((annotation) => annotation.settle(tree, difference.key));
    },
  },
  { id: "next-difference", title: "Next difference", keys: ["N"], ...walking(1) },
  { id: "previous-difference", title: "Previous difference", keys: ["Shift+N"], ...walking(-1) },
];
