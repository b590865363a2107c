/** How gold has bracketed the selected words in other sentences. */

import { selectedSpan } from "../core/selection.js";
import { spanKey, tokenSpan } from "../core/spans.js";
import { cached } from "../reacting.js";
import { byId, html } from "./dom.js";
/** @import { Editor } from "../editor.js" */

const PAUSE_MS = 400;
const SHOWN = 3;
const LONGEST = 8;

/** @param {Editor} editor */
export function mountPrecedents(editor) {
  const box = byId("precedents");
  let timer = 0;
  const tokens = () =>
    editor.selection && tokenSpan(editor.tree, selectedSpan(editor.tree, editor.selection));

  const look = () => {
    const span = tokens();
    clearTimeout(timer);
    box.hidden = true;
    timer = 0;
    if (!span || span.start === span.end || span.end - span.start > LONGEST) return;
    const own = setTimeout(async () => {
      const answer = await editor.server.precedents(editor.task.sentence.id, span);
      if (timer !== own || answer.kind !== "ok") return;
      const items = answer.value.results
        .slice(0, SHOWN)
        .map(({ brackets, count }) => html("li", {}, `${count} × `, html("code", {}, brackets)));
      byId("precedent-list").replaceChildren(...items);
      box.hidden = !items.length;
    }, PAUSE_MS);
    timer = own;
  };
  editor.subscribe(cached(() => [editor.sheet, spanKey(tokens() ?? { start: 0, end: 0 })], look));
}
