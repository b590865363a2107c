/** Moving the selection. */

import * as moves from "../core/selection.js";
import { survey } from "../core/tree.js";
import { HOP } from "./hopping.js";
/** @import { Selection } from "../core/selection.js" */
/** @import { Tree } from "../core/tree.js" */
/** @import { Behaviour, Command } from "./behaviour.js" */

/**
 * Moves the selection. With none, it starts at the first word.
 * @type {(move: (tree: Tree, selection: Selection) => Selection) => Behaviour}
 */
const moving = (move) => ({
  run({ editor }) {
    const { tree, selection } = editor;
    editor.select(selection ? move(tree, selection) : moves.selecting(survey(tree).leaves[0]));
  },
});

/** @type {(index: 0 | -1) => Behaviour} */
const jumping = (index) => ({
  run({ editor }) {
    const [leaf] = survey(editor.tree).leaves.slice(index);
    editor.select(moves.selecting(leaf));
  },
});

/** @type {Command[]} */
export const SELECTING = [
  HOP,
  {
    id: "left",
    title: "Word or phrase to the left",
    keys: ["ArrowLeft"],
    ...moving((tree, selection) => moves.sideways(tree, selection, -1)),
  },
  {
    id: "right",
    title: "Word or phrase to the right",
    keys: ["ArrowRight"],
    ...moving((tree, selection) => moves.sideways(tree, selection, 1)),
  },
  { id: "up", title: "Phrase above", keys: ["ArrowUp"], ...moving(moves.upwards) },
  { id: "down", title: "First child", keys: ["ArrowDown"], ...moving(moves.downwards) },
  {
    id: "extend-left",
    title: "Extend to the left",
    keys: ["Shift+ArrowLeft"],
    ...moving((tree, selection) => moves.extended(tree, selection, -1)),
  },
  {
    id: "extend-right",
    title: "Extend to the right",
    keys: ["Shift+ArrowRight"],
    ...moving((tree, selection) => moves.extended(tree, selection, 1)),
  },
  { id: "first", title: "First word", keys: ["Home"], ...jumping(0) },
  { id: "last", title: "Last word", keys: ["End"], ...jumping(-1) },
  {
    id: "deselect",
    title: "Select nothing",
    keys: ["Escape"],
    run: ({ editor }) => editor.select(null),
  },
];
