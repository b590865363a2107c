/** Everything that the annotator can do. The keys, the buttons and the help all read this table. */

import * as actions from "./actions.js";
import { canDelete, deleteBracket, labelled } from "./core/brackets.js";
import * as marks from "./core/marks.js";
import { clearMerged, isMerged, markMerged } from "./core/merged.js";
import * as moves from "./core/selection.js";
import { survey } from "./core/tree.js";
import { goTo, submit } from "./queue.js";
/** @import { Selection } from "./core/selection.js" */
/** @import { Suffix, Tree } from "./core/tree.js" */
/** @import { Editor } from "./editor.js" */

/**
 * @typedef {object} Context
 * @property {Editor} editor
 * @property {import("./view/canvas.js").Canvas} canvas
 * @property {import("./view/prompt.js").Prompt} prompt
 * @property {() => void} focusText
 * @property {() => void} showHelp
 */
/** @typedef {Context & {tree: Tree, selection: Selection}} Selected */

/**
 * @typedef {object} Behaviour
 * @property {(context: Context) => unknown} run
 * @property {(editor: Editor) => boolean} [enabled]
 * @property {string} [needs] what to say if it is tried while disabled
 * @property {(editor: Editor) => boolean} [active] whether its button shows as pressed
 */

/**
 * `keys` name characters, not places on the keyboard, so they hold on every layout. Of the commands
 * that share a key, the first enabled one runs. `button` is its short name in the toolbar.
 * @typedef {Behaviour & {id: string, title: string, keys: string[], button?: string,
 *   suffix?: Suffix}} Command
 */

/** @typedef {(tree: Tree, selection: Selection) => unknown} Condition */

/**
 * The behaviour of a command that works on a selection that meets `condition`.
 * @param {string} what
 * @param {Condition} condition
 * @param {(context: Selected) => unknown} action
 * @returns {Behaviour}
 */
const onSelection = (what, condition, action) => ({
  needs: `First select ${what}.`,
  enabled: ({ tree, selection }) => Boolean(selection && condition(tree, selection)),
  run(context) {
    const { tree, selection } = context.editor;
    return selection && action({ ...context, tree, selection });
  },
});

/** @type {(action: (context: Selected) => unknown) => Behaviour} */
const onAnything = (action) => onSelection("words or a phrase", () => true, action);

/** @type {(action: (context: Selected) => unknown) => Behaviour} */
const onTokens = (action) =>
  onSelection("a word", (tree, selection) => marks.selectedTokens(tree, selection).length, action);

/** @type {(run: (editor: Editor) => void) => Behaviour} */
const whileAttaching = (run) => ({
  enabled: ({ passing }) => passing.attaching !== null,
  run: ({ editor }) => run(editor),
});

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

/** @type {(suffix: Suffix) => (editor: Editor) => boolean} */
const carrying =
  (suffix) =>
  ({ tree, selection }) =>
    selection !== null &&
    moves.selectedLeaves(tree, selection).every((leaf) => leaf.suffix === suffix);

/** @type {(suffix: Suffix, button: string, behaviour: Behaviour) => Command} */
const mark = (suffix, button, behaviour) => ({
  id: `mark-${suffix}`,
  title: `Mark ${suffix}: ${marks.MARK_NAMES[suffix]}`,
  keys: [suffix],
  button,
  suffix,
  active: carrying(suffix),
  ...behaviour,
});

/** @type {(suffix: "W" | "S" | "C" | "I", button: string) => Command} */
const replacement = (suffix, button) =>
  mark(
    suffix,
    button,
    onTokens((context) => actions.replaceWord(context, suffix)),
  );

/** @type {Command[]} */
const ATTACHING = [
  {
    id: "next-target",
    title: "Next lit phrase",
    keys: ["ArrowRight", "ArrowDown", "R"],
    ...whileAttaching((editor) => actions.aimNext(editor, 1)),
  },
  {
    id: "previous-target",
    title: "Previous lit phrase",
    keys: ["ArrowLeft", "ArrowUp"],
    ...whileAttaching((editor) => actions.aimNext(editor, -1)),
  },
  {
    id: "attach-here",
    title: "Attach there",
    keys: ["Enter"],
    ...whileAttaching(actions.finishAttaching),
  },
  {
    id: "stop-attaching",
    title: "Cancel",
    keys: ["Escape"],
    ...whileAttaching((editor) => editor.show({})),
  },
];

/** @type {Command[]} */
const SELECTING = [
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

/** @type {Command[]} */
const BRACKETS = [
  {
    id: "add-bracket",
    title: "Add a bracket round the selection",
    keys: ["A"],
    button: "Add bracket",
    ...onAnything(actions.bracket),
  },
  {
    id: "relabel",
    title: "Change the label or POS tag",
    keys: ["L", "Enter"],
    button: "Label or tag",
    ...onSelection(
      "a word or a phrase",
      (tree, selection) => labelled(tree, selection).length,
      actions.changeLabel,
    ),
  },
  {
    id: "reattach",
    title: "Re-attach to another phrase",
    keys: ["R"],
    button: "Re-attach",
    ...onAnything(({ editor }) => {
      actions.startAttaching(editor);
      actions.aimNext(editor, 1);
    }),
  },
  {
    id: "delete-bracket",
    title: "Delete the bracket",
    keys: ["Delete", "Backspace"],
    button: "Delete bracket",
    ...onSelection(
      "a phrase, by its label",
      moves.selectedPhrase,
      ({ editor, tree, selection }) => {
        const phrase = moves.selectedPhrase(tree, selection);
        if (phrase && canDelete(phrase)) editor.apply(deleteBracket(tree, phrase));
        else editor.show({ notice: "This bracket carries the M mark. Clear M first." });
      },
    ),
  },
];

/** @type {Command[]} */
const MARKS = [
  replacement("S", "Spelling"),
  replacement("W", "Wrong word"),
  replacement("C", "Capitals"),
  replacement("I", "Initialism"),
  mark(
    "X",
    "Extra",
    onTokens(({ editor, tree, selection }) => {
      const toggle = carrying("X")(editor) ? marks.clearMarks : marks.markExtraneous;
      editor.apply(toggle(tree, selection));
    }),
  ),
  mark(
    "B",
    "Broken",
    onSelection(
      "the adjacent pieces of a word",
      (tree, selection) => marks.canMarkBroken(tree, actions.piecesToJoin(tree, selection)),
      actions.joinPieces,
    ),
  ),
  {
    id: "insert-before",
    title: "Insert a missing token (D) before",
    keys: ["D"],
    button: "Missing before",
    suffix: "D",
    ...onAnything((context) => actions.addMissing(context, "before")),
  },
  {
    id: "insert-after",
    title: "Insert a missing token (D) after",
    keys: ["Shift+D"],
    button: "Missing after",
    suffix: "D",
    ...onAnything((context) => actions.addMissing(context, "after")),
  },
  mark("M", "Merged", {
    active: ({ tree }) => isMerged(tree),
    run({ editor }) {
      const { tree, scheme } = editor;
      const toggled = isMerged(tree) ? clearMerged(tree) : markMerged(tree, scheme.sentence_label);
      editor.apply({ tree: toggled });
    },
  }),
  {
    id: "edit-correction",
    title: "Edit the correction or missing token",
    keys: ["E"],
    button: "Edit",
    ...onSelection("a corrected or inserted word", marks.correctedForm, actions.editCorrection),
  },
  {
    id: "unmark",
    title: "Clear the mark, or remove the missing token",
    keys: ["U", "Delete", "Backspace"],
    button: "Unmark",
    ...onSelection(
      "a marked word",
      (tree, selection) => moves.selectedLeaves(tree, selection).some((leaf) => leaf.suffix),
      ({ editor, tree, selection }) => editor.apply(marks.clearMarks(tree, selection)),
    ),
  },
];

/** @type {Command[]} */
const TEXT = [
  {
    id: "type-text",
    title: "Type in the corrected text (Enter comes back)",
    keys: ["T"],
    run: ({ focusText }) => focusText(),
  },
  {
    id: "take-text",
    title: "Take the text from the marks",
    keys: ["Shift+T"],
    button: "Take the text from the marks",
    run: ({ editor }) => editor.change((annotation) => annotation.takeTextFromMarks()),
  },
];

/** @type {Command[]} */
const HISTORY = [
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
    title: "Go back to the starting tree and the original text",
    keys: ["Shift+O"],
    button: "Start over",
    run({ editor }) {
      const start = { tree: editor.task.start_tree, corrected_text: editor.task.sentence.text };
      editor.change((annotation) => annotation.replaceWith(start));
      editor.show({ notice: "Back at the start. Undo brings your work back." });
    },
  },
];

/** @type {Command[]} */
const VIEW = [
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
    title: "Fit the whole tree, or go back to reading size",
    keys: ["F"],
    button: "Fit",
    run: ({ canvas }) => canvas.toggleFit(),
  },
  {
    id: "help",
    title: "Show the help",
    keys: ["?"],
    button: "Help",
    run: (page) => page.showHelp(),
  },
];

/** @type {Command[]} */
const SENTENCES = [
  {
    id: "previous",
    title: "Go to the previous sentence",
    keys: ["PageUp"],
    button: "Previous",
    needs: "This is your first sentence.",
    enabled: ({ task }) => task.previous !== null,
    run: ({ editor }) => goTo(editor, editor.task.previous),
  },
  {
    id: "skip",
    title: "Skip to the next sentence, keeping this draft",
    keys: ["PageDown"],
    button: "Skip",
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

/** In order of precedence for shared keys. */
export const GROUPS = {
  attaching: { title: "While re-attaching", commands: ATTACHING },
  selecting: { title: "Selecting", commands: SELECTING },
  brackets: { title: "Brackets and tags", commands: BRACKETS },
  marks: { title: "Error marks", commands: MARKS },
  text: { title: "Corrected text", commands: TEXT },
  history: { title: "History", commands: HISTORY },
  view: { title: "View", commands: VIEW },
  sentences: { title: "Sentences", commands: SENTENCES },
};

export const COMMANDS = Object.values(GROUPS).flatMap((group) => group.commands);

/** @type {(command: Command, editor: Editor) => boolean} */
export const isEnabled = (command, editor) => command.enabled?.(editor) ?? true;

/**
 * Run the first enabled one of `commands`, or say what they need.
 * @param {Command[]} commands
 * @param {Context} context
 */
export function perform(commands, context) {
  const { editor } = context;
  if (editor.busy) return;
  const command = commands.find((candidate) => isEnabled(candidate, editor));
  if (command) command.run(context);
  else editor.show({ notice: commands.find(({ needs }) => needs)?.needs ?? "" });
}
