/** The heading, the progress, and the original sentence among its neighbours. */

import { selectedLeaves } from "../core/selection.js";
import { isToken, survey } from "../core/tree.js";
import { byId, html, whenChanged } from "./dom.js";
/** @import { Editor } from "../editor.js" */
/** @import { Canvas } from "./canvas.js" */

const STATUS = { new: "New", draft: "Draft", submitted: "Submitted" };

/** @param {Editor} editor */
function showHeading({ task: { sentence, status, progress } }) {
  document.title = `Sentence ${sentence.number} · ${sentence.document} · Treemend`;
  byId("heading").textContent = `Sentence ${sentence.number}`;
  byId("document").textContent = sentence.document;
  byId("status").textContent = STATUS[status];
  byId("status").className = `badge ${status}`;
  byId("progress").setAttribute("max", `${progress.total || 1}`);
  byId("progress").setAttribute("value", `${progress.done}`);
  byId("progress-count").textContent = `${progress.done} of ${progress.total} submitted`;
}

/**
 * @param {Editor} editor
 * @param {Canvas} canvas
 */
export function mountSentence(editor, canvas) {
  const original = byId("original");
  const tokenLeaves = () => survey(editor.tree).leaves.filter(isToken);

  const showText = () => {
    const { sentence, before, after } = editor.task;
    const parts = sentence.tokens.flatMap((token, index) => {
      const span = html("span", {}, token);
      span.addEventListener("click", () => canvas.jumpTo(tokenLeaves()[index]));
      return sentence.spaces[index] ? [span, " "] : [span];
    });
    original.replaceChildren(...parts);
    byId("before").textContent = before.join(" ");
    byId("after").textContent = after.join(" ");
    byId("context").scrollTop =
      original.offsetTop - parseFloat(getComputedStyle(original).lineHeight);
  };

  const showSelection = () => {
    const selected = editor.selection ? selectedLeaves(editor.tree, editor.selection) : [];
    tokenLeaves().forEach((leaf, index) =>
      original.children[index].classList.toggle("selected", selected.includes(leaf)),
    );
  };

  byId("context").lang = editor.scheme.language;
  editor.subscribe(
    whenChanged(
      () => [editor.task],
      () => showHeading(editor),
    ),
  );
  editor.subscribe(whenChanged(() => [editor.annotation], showText));
  editor.subscribe(showSelection);
}
