/** The editor without a page or a server, for tests and benchmarks that run its commands. */

import { fromJson, tokensOf } from "../../treemend/static/js/editor/core/tree.js";
import { Editor } from "../../treemend/static/js/editor/editor.js";

export function headlessEditor({ scheme, tree, advice }) {
  const tokens = tokensOf(fromJson(tree)).map(({ word }) => word);
  const text = tokens.join(" ");
  const task = {
    sentence: { id: 1, text, tokens, spaces: tokens.map(() => true) },
    tree,
    corrected_text: text,
    start_tree: tree,
    start_text: text,
    corrected_start: null,
    dismissed: [],
    problems: [],
    revision: 0,
    status: "new",
  };
  const editor = new Editor({ user: 1, scheme, urls: {}, task }, {});
  const { assistant, draft } = editor.sheet;
  assistant.stop();
  assistant.advice = advice;
  draft.update = () => {};
  return editor;
}
