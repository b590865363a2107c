/** Corrections from the project's crowd studies, which can be taken as a starting point. */

import { cached } from "../reacting.js";
import { byId } from "./dom.js";
import { keyedButton } from "./toolbars.js";
/** @import { Context } from "../commands/behaviour.js" */

/** @param {Context} context */
export function mountCrowd(context) {
  const { editor } = context;
  const fetchAndShow = async () => {
    const { sheet } = editor;
    byId("crowd").hidden = true;
    const answer = await editor.server.corrections(editor.task.sentence.id);
    if (answer.kind !== "ok" || editor.sheet !== sheet || !answer.value.results.length) return;
    const { results } = answer.value;
    sheet.crowdTexts = results.map(({ text }) => text);
    byId("crowd-texts").replaceChildren(
      ...results.map(({ text, count }, rank) =>
        keyedButton(context, "take-crowd", count > 1 ? `${text} (${count})` : text, rank),
      ),
    );
    byId("crowd").hidden = false;
  };
  editor.subscribe(cached(() => [editor.sheet], fetchAndShow));
}
