/** What a command is, and the pieces that the groups of commands are built from. */

import { selectedLeaves, selectedSpan } from "../core/selection.js";
import { suggest } from "../core/labels.js";
import { tokenSpan } from "../core/spans.js";
import { quoted } from "../core/spelling.js";
/** @import { Kind } from "../core/labels.js" */
/** @import { Selection } from "../core/selection.js" */
/** @import { Suffix, Tree } from "../core/tree.js" */
/** @import { Editor } from "../editor.js" */

/**
 * The parts of the page that commands reach.
 * @typedef {object} Context
 * @property {Editor} editor
 * @property {import("../view/canvas.js").Canvas} canvas
 * @property {import("../view/prompt.js").Prompt} prompt
 * @property {{focus: () => void, caret: () => number | null}} field the corrected text
 * @property {Record<string, () => void>} open the dialogs and panels, by name
 * @property {(format: "svg" | "png") => void} saveImage
 */
/** @typedef {Context & {tree: Tree, selection: Selection}} Selected */

/**
 * @typedef {object} Behaviour
 * @property {(context: Context, rank?: number, key?: string) => unknown} run `rank` picks among
 *   what it offers
 * @property {(editor: Editor) => boolean} [enabled]
 * @property {string} [needs] what to say if it is tried while disabled
 * @property {(editor: Editor) => boolean} [active] whether its button shows as pressed
 */

/**
 * `keys` name characters, not places on the keyboard, so they hold on every layout. Of the commands
 * that share a key, the first enabled one runs. `button` is its short name in a toolbar.
 * @typedef {Behaviour & {id: string, title: string, keys: string[], keysShown?: string[],
 *   button?: string, suffix?: Suffix}} Command
 */

/**
 * The behaviour of a command that works on a selection that meets `condition`.
 * @param {string} what
 * @param {(tree: Tree, selection: Selection, editor: Editor) => unknown} condition
 * @param {(context: Selected, rank?: number) => unknown} action
 * @returns {Behaviour}
 */
export const onSelection = (what, condition, action) => ({
  needs: `First select ${what}.`,
  enabled: (editor) =>
    Boolean(editor.selection && condition(editor.tree, editor.selection, editor)),
  run(context, rank) {
    const { tree, selection } = context.editor;
    return selection && action({ ...context, tree, selection }, rank);
  },
});

/** @type {(action: (context: Selected, rank?: number) => unknown) => Behaviour} */
export const onAnything = (action) => onSelection("words or a phrase", () => true, action);

/** @type {(context: Selected) => string} */
export const wordsOf = ({ tree, selection }) => quoted(selectedLeaves(tree, selection));

/**
 * Ask for a label or a tag, with the parser's likeliest for the selection first.
 * @param {Selected} context
 * @param {Kind} kind
 * @param {string} title
 * @param {string} initial
 */
export function askLabel({ editor, prompt, tree, selection }, kind, title, initial) {
  const tokens = tokenSpan(tree, selectedSpan(tree, selection));
  const likeliest = kind === "tag" ? editor.advice.tags(tokens) : editor.advice.labels(tokens);
  return prompt.choose(title, initial, (query) => suggest(editor.scheme, kind, query, likeliest));
}
