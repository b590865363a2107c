/** How the tree is shown. */

import { phrasesAround } from "../core/folding.js";
import { selectedPhrase, selectedSpan } from "../core/selection.js";
import { onSelection } from "./behaviour.js";
/** @import { Editor } from "../editor.js" */
/** @import { Command } from "./behaviour.js" */

/** @type {(editor: Editor, ids: number[]) => void} */
function fold(editor, ids) {
  editor.sheet.folded = new Set(ids);
  editor.show({});
}

/** @type {(format: "svg" | "png") => Command} */
const saving = (format) => ({
  id: `save-${format}`,
  title: `Save the tree as ${format.toUpperCase()}`,
  keys: [],
  run: ({ saveImage }) => saveImage(format),
});

/** @type {Command[]} */
export const VIEW = [
  {
    id: "zoom-out",
    title: "Zoom out",
    keys: ["-"],
    button: "−",
    run: ({ canvas }) => canvas.zoomBy(-1),
  },
  {
    id: "zoom-in",
    title: "Zoom in",
    keys: ["+", "="],
    button: "+",
    run: ({ canvas }) => canvas.zoomBy(1),
  },
  {
    id: "fit",
    title: "Fit the whole tree, or go back",
    keys: ["F"],
    button: "Fit",
    run: ({ canvas }) => canvas.toggleFit(),
  },
  {
    id: "fold",
    title: "Fold or unfold the phrase",
    keys: ["Z"],
    ...onSelection("a phrase, by its label", selectedPhrase, ({ editor, selection: { focus } }) => {
      const folded = [...editor.sheet.folded];
      fold(
        editor,
        folded.includes(focus) ? folded.filter((id) => id !== focus) : [...folded, focus],
      );
    }),
  },
  {
    id: "fold-others",
    title: "Fold all but the selection, or unfold all",
    keys: ["Shift+Z"],
    needs: "First select the words or the phrase to keep open.",
    enabled: ({ sheet, selection }) => sheet.folded.size > 0 || selection !== null,
    run({ editor }) {
      const { tree, selection, sheet } = editor;
      const folding = selection && !sheet.folded.size;
      fold(editor, folding ? phrasesAround(tree, selectedSpan(tree, selection)) : []);
    },
  },
  {
    id: "notation",
    title: "Edit the tree as bracket text",
    keys: ["V"],
    button: "Bracket text",
    run: ({ open }) => open.notation(),
  },
  saving("svg"),
  saving("png"),
];

/** @type {Command[]} */
export const HELP = [
  {
    id: "menu",
    title: "Open the menu",
    keys: ["Space", "ContextMenu", "Shift+F10"],
    button: "More",
    run: ({ open }) => open.menu(),
  },
  {
    id: "help",
    title: "Show the help",
    keys: ["?"],
    button: "Help",
    run: ({ open }) => open.help(),
  },
  { id: "tour", title: "Start the guided tour", keys: [], run: ({ open }) => open.tour() },
];
