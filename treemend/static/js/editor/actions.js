/** Edits that first ask the annotator for a label, a word or a target. */

import { addBracket, attach, attachmentTargets, labelled, relabel } from "./core/brackets.js";
import { guessTag, suggest } from "./core/labels.js";
import {
  MARK_NAMES,
  correctedForm,
  insertMissing,
  markBroken,
  markReplaced,
  objectionTo,
  selectedTokens,
  setCorrectedForm,
} from "./core/marks.js";
import { topPhrase } from "./core/merged.js";
import { typedBetween, typedInstead, typedWhole } from "./core/offers.js";
import {
  extended,
  selectedLeaves,
  selectedPhrase,
  selectedSpan,
  selecting,
} from "./core/selection.js";
import { survey } from "./core/tree.js";
import { quoted } from "./view/dom.js";
/** @import { Selected } from "./commands.js" */
/** @import { Kind } from "./core/labels.js" */
/** @import { Side } from "./core/marks.js" */
/** @import { Selection } from "./core/selection.js" */
/** @import { Tree } from "./core/tree.js" */
/** @import { Editor } from "./editor.js" */

/** @type {(tree: Tree, selection: Selection) => string} */
const wordsOf = (tree, selection) => quoted(selectedLeaves(tree, selection));

/**
 * @param {Selected} context
 * @param {Kind} kind
 * @param {string} title
 * @param {string} initial
 */
const askLabel = ({ editor, prompt }, kind, title, initial) =>
  prompt.choose(title, initial, (query) => suggest(editor.scheme, kind, query));

/** @param {Selected} context */
export async function bracket(context) {
  const { editor, tree, selection } = context;
  const label = await askLabel(context, "label", `Bracket ${wordsOf(tree, selection)} as`, "");
  if (label) editor.apply(addBracket(tree, selection, label));
}

/** @param {Selected} context */
export async function changeLabel(context) {
  const { editor, tree, selection } = context;
  const kind = selectedPhrase(tree, selection) ? "label" : "tag";
  const title = `${kind === "tag" ? "Tag" : "Label"} of ${wordsOf(tree, selection)}`;
  const label = await askLabel(context, kind, title, labelled(tree, selection)[0].label);
  if (label) editor.apply(relabel(tree, selection, label));
}

/** @param {string} word */
function withOtherCase(word) {
  const [first, ...rest] = word;
  return word === word.toLowerCase() ? first.toUpperCase() + rest.join("") : word.toLowerCase();
}

/**
 * @param {Selected} context
 * @param {"W" | "S" | "C" | "I"} suffix
 */
export async function replaceWord({ editor, prompt, tree, selection }, suffix) {
  const tokens = selectedTokens(tree, selection);
  const [{ word, correction }] = tokens;
  const initial =
    typedInstead(editor.annotation.comparison, selectedSpan(tree, selection)) ??
    correction ??
    (suffix === "C" ? withOtherCase(word) : word);
  const title = `${suffix}, ${MARK_NAMES[suffix]}: ${quoted(tokens)} should be`;
  const form = await prompt.askToken(title, initial, (form) => objectionTo({ word, suffix }, form));
  if (form) editor.apply(markReplaced(tree, selection, suffix, form));
}

/**
 * The pieces that B joins: the selection, or a lone word and the next.
 * @param {Tree} tree
 * @param {Selection} selection
 */
export function piecesToJoin(tree, selection) {
  const leaves = selectedLeaves(tree, selection);
  return leaves.length > 1 ? selection : extended(tree, selecting(leaves[0]), 1);
}

/** @param {Selected} context */
export async function joinPieces({ editor, prompt, tree, selection: chosen }) {
  const selection = piecesToJoin(tree, chosen);
  editor.select(selection);
  const pieces = selectedLeaves(tree, selection);
  const written = pieces.map(({ word }) => word);
  const initial =
    typedWhole(editor.annotation.comparison, selectedSpan(tree, selection), written) ??
    correctedForm(tree, selection) ??
    written.join("");
  const form = await prompt.askToken(`B, ${MARK_NAMES.B}: ${quoted(pieces)} should be`, initial);
  if (form) editor.apply(markBroken(tree, selection, form));
}

/**
 * @param {Selected} context
 * @param {Side} side
 */
export async function addMissing(context, side) {
  const { editor, prompt, tree, selection } = context;
  const position = selectedSpan(tree, selection)[side === "before" ? "start" : "end"];
  const typed = typedBetween(editor.annotation.comparison, position, side) ?? "";
  const title = `D, ${MARK_NAMES.D} ${side} ${wordsOf(tree, selection)}`;
  const word = await prompt.askToken(title, typed);
  if (!word) return;
  const guess = guessTag(editor.scheme, tree, word);
  const label = await askLabel(context, "tag", `Tag of “${word}”`, guess);
  if (!label) return;
  // Final punctuation belongs to the whole sentence, not to the last word's phrase.
  const final =
    position === survey(tree).leaves.length && editor.scheme.punctuation.includes(label);
  const top = final && topPhrase(tree);
  editor.apply(insertMissing(tree, top ? selecting(top) : selection, side, { word, label }));
}

/** @param {Selected} context */
export async function editCorrection({ editor, prompt, tree, selection }) {
  const [leaf] = selectedLeaves(tree, selection);
  const missing = leaf.suffix === "D";
  const title = missing ? "The missing token is" : `${wordsOf(tree, selection)} should be`;
  const initial = correctedForm(tree, selection) ?? "";
  const form = await prompt.askToken(title, initial, (form) => objectionTo(leaf, form));
  if (form) editor.apply(setCorrectedForm(tree, selection, form));
}

/**
 * Light up the phrases that the selection can move to.
 * @param {Editor} editor
 */
export function startAttaching(editor) {
  const targets = editor.selection ? attachmentTargets(editor.tree, editor.selection) : [];
  if (targets.length) editor.show({ attaching: { targets, aimed: null } });
  else editor.show({ notice: "This can go nowhere else without changing the order of the words." });
}

/**
 * @param {Editor} editor
 * @param {Tree | null} aimed
 */
export function aim(editor, aimed) {
  const { attaching } = editor.passing;
  if (attaching && attaching.aimed !== aimed) editor.show({ attaching: { ...attaching, aimed } });
}

/**
 * Aim at the next target, going round.
 * @param {Editor} editor
 * @param {-1 | 1} direction
 */
export function aimNext(editor, direction) {
  const { targets = [], aimed } = editor.passing.attaching ?? {};
  const index = aimed ? targets.indexOf(aimed) + direction : Math.min(0, direction);
  aim(editor, targets.at(index % targets.length) ?? null);
}

/**
 * Attach to the target aimed at, if there is one.
 * @param {Editor} editor
 */
export function finishAttaching(editor) {
  const { tree, selection, passing } = editor;
  const target = passing.attaching?.aimed;
  if (selection && target) editor.apply(attach(tree, selection, target));
  else editor.show({});
}
