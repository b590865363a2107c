/** Starts the editor page. */

import { Editor } from "./editor.js";
import { listenToKeys } from "./keys.js";
import { followBrowser } from "./queue.js";
import { Canvas } from "./view/canvas.js";
import { mountConflict } from "./view/conflict.js";
import { byId } from "./view/dom.js";
import { mountHelp } from "./view/help.js";
import { mountHint } from "./view/hint.js";
import { listenToPointer } from "./view/pointer.js";
import { mountProblems } from "./view/problems.js";
import { Prompt } from "./view/prompt.js";
import { mountSaveState } from "./view/save-state.js";
import { mountSentence } from "./view/sentence.js";
import { mountText } from "./view/text.js";
import { mountToolbars } from "./view/toolbars.js";

const editor = new Editor(JSON.parse(byId("editor-data").textContent ?? ""));
const canvas = new Canvas(editor);
const context = {
  editor,
  canvas,
  prompt: new Prompt(canvas),
  focusText: mountText(editor, canvas),
  showHelp: mountHelp(),
};

mountSentence(editor, canvas);
mountToolbars(context);
mountHint(editor);
mountProblems(editor, canvas);
mountSaveState(editor);
mountConflict(editor);
listenToKeys(context);
listenToPointer(context);
followBrowser(editor);
canvas.focus();
