/** Reads a scheme and then a sentence a line, and prints each sentence's counts as a line. */

import assert from "node:assert/strict";
import { createInterface } from "node:readline";

import { Advice } from "../../treemend/static/js/editor/core/advice.js";
import { fromJson } from "../../treemend/static/js/editor/core/tree.js";
import { headlessEditor } from "../../tests/js/headless.js";
import { annotald } from "./annotald.js";
import { Keyboard, Mouse } from "./replay.js";
import { bracketing, bracketsOf, plan } from "./search.js";
import { treemend } from "./treemend.js";

function count(scheme, { tree, gold, advice, length }) {
  const [start, goal] = [tree, gold].map((json) => bracketsOf(fromJson(json)));
  const sentence = { scheme, length, start, gold: bracketing(goal), advice: new Advice(advice) };

  async function replay(Hands) {
    const tool = treemend(sentence, Hands === Keyboard);
    const { steps, brackets } = plan(start, tool);
    const editor = headlessEditor({ scheme, tree, advice: sentence.advice });
    const hands = new Hands(editor);
    await hands.follow([...steps, ...tool.jobs(brackets)]);
    assert.deepEqual(bracketsOf(editor.tree), goal);
    return hands.counts;
  }
  return Promise.all([plan(start, annotald(sentence)).total, replay(Mouse), replay(Keyboard)]);
}

let scheme;
for await (const line of createInterface({ input: process.stdin })) {
  const json = JSON.parse(line);
  if (!scheme) {
    scheme = json;
    continue;
  }
  const [annotald, mouse, keyboard] = await count(scheme, json);
  console.log(JSON.stringify({ annotald, ...mouse, keyboard_only: keyboard.keys }));
}
