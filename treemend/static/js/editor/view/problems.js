/** The list of what stopped a submission or a move to another sentence. */

import { button, byId, html, whenChanged } from "./dom.js";
/** @import { Editor } from "../editor.js" */
/** @import { Canvas } from "./canvas.js" */

/**
 * @param {Editor} editor
 * @param {Canvas} canvas
 */
export function mountProblems(editor, canvas) {
  const show = () => {
    const items = editor.problems.map(({ message, leaf }) => {
      if (!leaf) return html("li", {}, message);
      const jump = () => canvas.jumpTo(leaf);
      return html("li", {}, `${message} `, button({ class: "link" }, jump, "Show"));
    });
    byId("problems").hidden = !items.length;
    byId("problem-list").replaceChildren(...items);
  };
  byId("dismiss-problems").addEventListener("click", () => {
    editor.problems = [];
    editor.notify();
    canvas.focus();
  });
  editor.subscribe(whenChanged(() => [editor.problems], show));
}
