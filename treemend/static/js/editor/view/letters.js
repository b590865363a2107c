/** During a hop, each word's letters: over its tag, and on it in the original sentence. */

import { lettersOf } from "../commands/hopping.js";
import { LABEL_HEIGHT } from "../core/layout.js";
import { tokensOf } from "../core/tree.js";
import { cached } from "../reacting.js";
import { byId, html, svg } from "./dom.js";
/** @import { Editor } from "../editor.js" */
/** @import { Canvas } from "./canvas.js" */

const WIDTH = 26;

/** @param {string} letters */
const keycap = (letters) =>
  svg(
    "g",
    { class: "letters" },
    svg("rect", { x: -WIDTH / 2, y: -LABEL_HEIGHT / 2, width: WIDTH, height: LABEL_HEIGHT, rx: 5 }),
    svg("text", {}, letters),
  );

/**
 * @param {Editor} editor
 * @param {Canvas} canvas
 */
export function mountLetters(editor, canvas) {
  const show = () => {
    const { tree, passing } = editor;
    for (const old of byId("editor").querySelectorAll(".letters")) old.remove();
    canvas.element.classList.toggle("hopping", passing.hop !== null);
    if (!passing.hop) return;
    const tokens = tokensOf(tree);
    for (const [leaf, letters] of lettersOf(tree)) {
      if (!letters.startsWith(passing.hop.typed)) continue;
      canvas.groupOf(leaf)?.append(keycap(letters));
      const token = byId("original").children[tokens.findIndex(({ id }) => id === leaf.id)];
      token?.prepend(html("b", { class: "letters" }, letters));
    }
  };
  editor.subscribe(cached(() => [editor.passing.hop, editor.passing.hop && editor.tree], show));
}
