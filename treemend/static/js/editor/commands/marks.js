/** Setting error marks by hand. The text follows them. */

import { guessTag, suggest } from "../core/labels.js";
import * as marks from "../core/marks.js";
import { clearMerged, isMerged, markMerged, topPhrase } from "../core/merged.js";
import { extended, selectedLeaves, selectedSpan, selecting } from "../core/selection.js";
import { quoted } from "../core/spelling.js";
import { isEmptyElement, survey } from "../core/tree.js";
import { onAnything, onSelection, wordsOf } from "./behaviour.js";
import { hintOnSelection } from "./text.js";
/** @import { Selection } from "../core/selection.js" */
/** @import { Suffix, Tree } from "../core/tree.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Behaviour, Command, Selected } from "./behaviour.js" */

/** @type {(action: (context: Selected) => unknown) => Behaviour} */
const onTokens = (action) =>
  onSelection("a word", (tree, selection) => marks.selectedTokens(tree, selection).length, action);

/** @type {(suffix: Suffix) => (editor: Editor) => boolean} */
const carrying =
  (suffix) =>
  ({ tree, selection }) =>
    selection !== null && selectedLeaves(tree, selection).every((leaf) => leaf.suffix === suffix);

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

/** @param {string} word */
function withOtherCase(word) {
  const [first, ...rest] = word;
  return word === word.toLowerCase() ? first.toUpperCase() + rest.join("") : word.toLowerCase();
}

/**
 * A word that has a correction already changes its kind of mark at once.
 * @param {Selected} context
 * @param {"W" | "S" | "C" | "I"} suffix
 */
async function replaceWord({ editor, prompt, tree, selection }, suffix) {
  const tokens = marks.selectedTokens(tree, selection);
  const [{ word, correction, suffix: present }] = tokens;
  /** @type {(form: string) => string} */
  const objection = (form) => marks.objectionTo({ word, suffix }, form);
  const overruling =
    tokens.length === 1 && present !== suffix && correction && !objection(correction);
  const hinted = hintOnSelection(editor)?.corrections.find((form) => /^\S+$/.test(form));
  const likely = suffix === "C" ? withOtherCase(word) : hinted;
  const title = `${suffix}, ${marks.MARK_NAMES[suffix]}: ${quoted(tokens)} should be`;
  const form = overruling
    ? correction
    : await prompt.askToken(title, correction ?? likely ?? word, objection);
  if (form) editor.editSelection((tree, at) => marks.markReplaced(tree, at, suffix, form));
}

/** @type {(suffix: "W" | "S" | "C" | "I", button: string) => Command} */
const replacement = (suffix, button) =>
  mark(
    suffix,
    button,
    onTokens((context) => replaceWord(context, suffix)),
  );

/**
 * The pieces that B joins: the selection, or a lone word and the next.
 * @param {Tree} tree
 * @param {Selection} selection
 */
function piecesToJoin(tree, selection) {
  const leaves = selectedLeaves(tree, selection);
  return leaves.length > 1 ? selection : extended(tree, selecting(leaves[0]), 1);
}

/** @param {Selected} context */
async function joinPieces({ editor, prompt, tree, selection: chosen }) {
  const selection = piecesToJoin(tree, chosen);
  editor.select(selection);
  const pieces = selectedLeaves(tree, selection);
  const initial = marks.correctedForm(tree, selection) ?? pieces.map(({ word }) => word).join("");
  const title = `B, ${marks.MARK_NAMES.B}: ${quoted(pieces)} should be`;
  const form = await prompt.askToken(title, initial);
  if (form) editor.editSelection((tree, at) => marks.markBroken(tree, at, form));
}

/**
 * @param {Selected} context
 * @param {marks.Side} side
 */
async function addMissing(context, side) {
  const { editor, prompt } = context;
  const { scheme } = editor;
  const word = await prompt.askToken(`D, ${marks.MARK_NAMES.D} ${side} ${wordsOf(context)}`, "");
  if (!word) return;
  const guess = guessTag(scheme, editor.tree, word);
  const tag = await prompt.choose(`Tag of “${word}”`, guess, (query) =>
    suggest(scheme, "tag", query),
  );
  if (!tag) return;
  editor.editSelection((tree, selection) => {
    // Final punctuation belongs to the whole sentence, not to the last word's phrase.
    const last =
      side === "after" && selectedSpan(tree, selection).end === survey(tree).leaves.length;
    const top = last && scheme.punctuation.includes(tag) && topPhrase(tree);
    return marks.insertBeside(
      tree,
      top ? selecting(top) : selection,
      side,
      marks.missingToken(word, tag),
    );
  });
}

/** @type {(side: marks.Side, key: string) => Command} */
const inserting = (side, key) => ({
  id: `insert-${side}`,
  title: `Insert a missing token (D) ${side}`,
  keys: [key],
  button: `Missing ${side}`,
  suffix: "D",
  ...onAnything((context) => addMissing(context, side)),
});

/** @type {Command[]} */
export const MARKS = [
  replacement("S", "Spelling"),
  replacement("W", "Wrong word"),
  replacement("C", "Capitals"),
  replacement("I", "Initialism"),
  mark(
    "X",
    "Extra",
    onTokens(({ editor }) =>
      editor.editSelection(carrying("X")(editor) ? marks.clearMarks : marks.markExtraneous),
    ),
  ),
  mark(
    "B",
    "Broken",
    onSelection(
      "the adjacent pieces of a word",
      (tree, selection) => marks.canMarkBroken(tree, piecesToJoin(tree, selection)),
      joinPieces,
    ),
  ),
  inserting("before", "D"),
  inserting("after", "Shift+D"),
  mark("M", "Merged", {
    active: ({ tree }) => isMerged(tree),
    run({ editor }) {
      const { tree, scheme } = editor;
      const toggled = isMerged(tree) ? clearMerged(tree) : markMerged(tree, scheme.sentence_label);
      editor.apply({ tree: toggled });
    },
  }),
  {
    id: "unmark",
    title: "Clear the mark, or remove what was inserted",
    keys: ["U", "Delete", "Backspace"],
    button: "Unmark",
    ...onSelection(
      "a marked word",
      (tree, at) => selectedLeaves(tree, at).some((leaf) => leaf.suffix || isEmptyElement(leaf)),
      ({ editor }) => editor.editSelection(marks.clearMarks),
    ),
  },
];
