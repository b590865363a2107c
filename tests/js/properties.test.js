/** What holds after any sequence of edits. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { COMMANDS, isEnabled, perform } from "../../treemend/static/js/editor/commands/table.js";
import { withFolds } from "../../treemend/static/js/editor/core/folding.js";
import { boxOf, layOut } from "../../treemend/static/js/editor/core/layout.js";
import { readNotation, writeNotation } from "../../treemend/static/js/editor/core/notation.js";
import { selectedSpan, selecting } from "../../treemend/static/js/editor/core/selection.js";
import {
  fromJson,
  isLeaf,
  nodesOf,
  survey,
  toJson,
  tokensOf,
} from "../../treemend/static/js/editor/core/tree.js";
import { headlessEditor } from "./headless.js";
import { adviceOf, dice, json, show } from "./support.js";

const TREE = `(S (NP (PRP i)) (VP (VBP do) (RB nt) (VP (VB see) (NP (DT the) (DT the) (NN fire)
  (NN wall)) (, ,) (NP (-NONE- *)) (PP (IN w/) (NP (PRP it))))) (. .))`;
const FORMS = ["a", "n't", ",", "the", "l'", '"', ":)", "-", "antidisestablishmentarianism"];
const SCHEME = {
  sentence_label: "S",
  labels: { S: "", NP: "", WHADVP: "" },
  tags: { NN: "", VB: "", ",": "" },
  function_tags: { SBJ: "", TMP: "" },
  empty_elements: { "*T*": "", 0: "" },
  punctuation: [","],
  tokenising: { clitics: ["n't"], elisions: ["l'"] },
};
/** These need a server, or only show or select something. Other tests have them. */
const ELSEWHERE =
  /^(zoom-|hop|letter|save-|type-text|fit|notation|menu|help|tour|settle|\w+-difference|take-crowd|comment|flag|skip|previous$|next$|submit)/;
const EDITING = COMMANDS.filter(({ id }) => !ELSEWHERE.test(id));

function someAdvice() {
  const chains = [["NP"], ["S", "NP"], ["S"], ["WHADVP"]].map((chain) => [chain, 0.2]);
  const positions = Array.from({ length: 13 }, (_, at) => at);
  const spans = positions.flatMap((start) =>
    positions.slice(start + 1).map((end) => [start, end, chains]),
  );
  const tags = positions.map(() => [
    ["NN", 0.5],
    ["VB", 0.3],
  ]);
  const rivals = [
    TREE.replace("(DT the) (NN fire)", "(NP (DT the) (NN fire))"),
    TREE.replace("(PP", "(S"),
  ];
  return adviceOf([TREE, ...rivals], { spans, tags });
}

/** An editor whose prompts answer at random, and that always has a hint and a warning. */
function randomContext({ oneOf }) {
  const editor = headlessEditor({ scheme: SCHEME, tree: json(TREE), advice: someAdvice() });
  const hints = [{ from: 0, to: 1, corrections: ["I"] }];
  Object.defineProperty(editor.sheet.assistant, "hints", { value: hints });
  const warning = () => ({
    id: editor.tree.children[0].id,
    severity: "warning",
    key: oneOf(FORMS),
  });
  Object.defineProperty(editor.sheet, "problems", { get: () => [warning()] });
  const askToken = async (_title, _initial, objection = () => "") =>
    oneOf(FORMS.filter((form) => !objection(form))) ?? null;
  const choose = async (_title, _initial, offer) => oneOf(offer("")).value;
  return { editor, prompt: { askToken, askText: askToken, choose }, field: { caret: () => null } };
}

/** Returns the id of the command that ran. */
async function actAtRandom(context, random) {
  const { editor } = context;
  if (!editor.passing.picking && random.below(2)) {
    const nodes = nodesOf(editor.tree).slice(1);
    const index = random.below(nodes.length);
    editor.select(selecting(nodes[index], nodes[index + random.oneOf([0, 0, 0, 1, 2, 6])]));
  }
  const among = editor.passing.picking ? EDITING.slice(0, 4) : EDITING;
  const { id } = random.oneOf(among.filter((command) => isEnabled(command, editor)));
  await perform(id, context, ["choose", "add-bracket"].includes(id) ? random.below(5) : undefined);
  return id;
}

function checkValid(tree) {
  assert.equal(tree.label, "ROOT");
  assert.equal(survey(tree).places.size, nodesOf(tree).length, "ids are unique");
  for (const node of nodesOf(tree)) {
    assert.equal(isLeaf(node), node.children.length === 0);
    if (!isLeaf(node) && node.suffix) assert.deepEqual([node.suffix, tree.children], ["M", [node]]);
    if (node.suffix !== "B") assert.equal(Boolean(node.correction), /^[WSCI]$/.test(node.suffix));
    node.children.forEach((child, index, sisters) => {
      if (child.suffix !== "B") return;
      const partner = sisters[child.correction ? index + 1 : index - 1];
      assert.deepEqual([partner?.suffix, partner?.label], ["B", child.label]);
      if (child.correction) assert.equal(partner.correction, undefined);
    });
  }
}

function checkLayout(tree) {
  const measure = (text) => 8 * text.length;
  const layout = layOut(tree, measure, () => 400);
  for (const box of layout.boxes.values()) {
    assert.ok(box.y > 0 && box.width <= box.right - box.left);
    assert.ok(
      box.left <= box.x - box.width / 2 + 1e-6 && box.x + box.width / 2 <= box.right + 1e-6,
    );
    if (isLeaf(box.node)) assert.equal(box.y, layout.tagY);
    let edge = box.left;
    for (const child of box.node.children.map((node) => boxOf(layout, node))) {
      assert.ok(child.left >= edge && child.y - box.y >= 25);
      edge = child.right;
    }
    assert.ok(edge <= box.right + 1e-6);
  }
}

test("commands keep the tree valid, its tokens, and the text in step; undo restores the start", async () => {
  const unused = new Set(EDITING.map(({ id }) => id));
  for (let seed = 1; seed <= 100; seed++) {
    const random = dice(seed * 7919);
    const context = randomContext(random);
    const { annotation, sheet } = context.editor;
    const [start, { tokens }] = [annotation.content, context.editor.task.sentence];
    for (let step = 0; step < 40; step++) {
      const id = await actAtRandom(context, random);
      unused.delete(id);
      const { tree, selection, text, words, locatedWords, awaitsMarks } = annotation;
      const where = `seed ${seed}, ${id}: ${text} ${show(tree)}`;
      checkValid(tree);
      checkLayout(withFolds(tree, sheet.folded));
      assert.deepEqual(
        tokensOf(tree).map(({ word }) => word),
        tokens,
        where,
      );
      assert.ok(awaitsMarks || locatedWords.length === words.length, where);
      assert.deepEqual(toJson(fromJson(readNotation(writeNotation(tree), tokens))), toJson(tree));
      if (selection) assert.ok(selectedSpan(tree, selection).end > 0);
    }
    while (annotation.canRedo) annotation.redo();
    const end = annotation.content;
    while (annotation.canUndo) annotation.undo();
    assert.deepEqual(annotation.content, start);
    while (annotation.canRedo) annotation.redo();
    assert.deepEqual(annotation.content, end);
  }
  assert.deepEqual([...unused], []);
});
