/** Undo and redo. */

/** @import { Command } from "./behaviour.js" */

/** @type {Command[]} */
export const HISTORY = [
  {
    id: "undo",
    title: "Undo",
    keys: ["Mod+Z"],
    button: "Undo",
    needs: "There is nothing to undo.",
    enabled: ({ annotation }) => annotation.canUndo,
    run: ({ editor }) => editor.change((annotation) => annotation.undo()),
  },
  {
    id: "redo",
    title: "Redo",
    keys: ["Mod+Shift+Z", "Mod+Y"],
    button: "Redo",
    needs: "There is nothing to redo.",
    enabled: ({ annotation }) => annotation.canRedo,
    run: ({ editor }) => editor.change((annotation) => annotation.redo()),
  },
  {
    id: "start-over",
    title: "Start over from the starting tree",
    keys: ["Shift+O"],
    run({ editor }) {
      const { start_tree: tree, start_text: corrected_text } = editor.task;
      const start = { tree, corrected_text, corrected_start: null, dismissed: [] };
      editor.change((annotation) => annotation.replaceWith(start));
      editor.show({ notice: "Back at the start. Undo brings your work back." });
    },
  },
];
