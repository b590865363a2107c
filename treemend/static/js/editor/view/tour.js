/** Guides an annotator through their first sentence. A step passes once they have done it. */

import { bracketingOf } from "../core/spans.js";
import { byId } from "./dom.js";
/** @import { Editor } from "../editor.js" */
/** @import { Canvas } from "./canvas.js" */

/** @type {(editor: Editor) => string} */
const bracketsOf = ({ tree }) => JSON.stringify([...bracketingOf(tree)]);

/**
 * Each step lights the element `at`, and is done when what it `watches` changes.
 * @type {{at: string, text: string, watches: (editor: Editor) => unknown}[]}
 */
const STEPS = [
  {
    at: "corrected",
    text: "Correct the sentence, changing as little as you can. The marks write themselves.",
    watches: ({ annotation }) => annotation.canUndo && !annotation.awaitsMarks,
  },
  {
    at: "parser-line",
    text: "The parser doubts the dashed labels. In the tree, N visits them and 1 to 5 change them.",
    watches: ({ selection }) => selection,
  },
  {
    at: "canvas",
    text: "Try an edit: drag across words to bracket them, or drag a label to a lit phrase.",
    watches: bracketsOf,
  },
  {
    at: "history",
    text: "Ctrl+Z undoes tree, marks and text alike. Undo what you only tried.",
    watches: bracketsOf,
  },
  {
    at: "moving",
    text: "Your draft saves itself. When the tree is right, submit it. Press ? for all the keys.",
    watches: () => null,
  },
];

/**
 * Whether this browser has shown the user the tour. From now on, it has.
 * @param {number} user
 */
function hasToured(user) {
  const key = `treemend:toured:${user}`;
  try {
    return localStorage.getItem(key) ?? localStorage.setItem(key, "yes");
  } catch {
    return false;
  }
}

/**
 * Returns a function that starts the tour. It starts by itself for someone with nothing submitted.
 * @param {Editor} editor
 * @param {Canvas} canvas
 */
export function mountTour(editor, canvas) {
  let index = STEPS.length;
  /** @type {unknown} */
  let watched;
  let sentence = 0;

  /** @param {number} next */
  const go = (next) => {
    document.querySelector(".toured")?.classList.remove("toured");
    index = next;
    const step = STEPS.at(index);
    if (!step && byId("tour").contains(document.activeElement)) canvas.focus();
    byId("tour").hidden = !step;
    if (!step) return;
    watched = step.watches(editor);
    sentence = editor.task.sentence.id;
    byId(step.at).classList.add("toured");
    byId("tour-count").textContent = `Step ${index + 1} of ${STEPS.length}`;
    byId("tour-text").textContent = step.text;
  };

  byId("tour-next").addEventListener("click", () => go(index + 1));
  byId("tour-end").addEventListener("click", () => go(STEPS.length));
  editor.subscribe(() => {
    const step = STEPS.at(index);
    if (!step || editor.busy) return;
    if (editor.task.sentence.id !== sentence) go(STEPS.length);
    else if (step.watches(editor) !== watched) go(index + 1);
  });
  const { progress, mode } = editor.task;
  if (mode === "annotation" && !progress.done && !hasToured(editor.user)) go(0);
  return () => go(0);
}
