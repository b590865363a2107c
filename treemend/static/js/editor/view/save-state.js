/** Says whether the work is saved and, if not, why. */

import { cached } from "../reacting.js";
import { byId, html } from "./dom.js";
/** @import { Editor } from "../editor.js" */
/** @import { Draft } from "../sync/draft.js" */

/**
 * @param {Draft} draft
 * @returns {[state: string, message: string]}
 */
function describe({ failure, isSaved, isAtRisk, task }) {
  const kept = isAtRisk ? "Keep this page open." : "Your work is kept in this browser.";
  switch (failure?.kind) {
    case "unreachable":
      return [failure.kind, `Not saved: no connection. Trying again. ${kept}`];
    case "signed-out":
      return [failure.kind, `Not saved: you are signed out. ${kept} `];
    case "conflict":
      return [failure.kind, "Not saved: changed elsewhere."];
    case "refused":
      return [failure.kind, `Not saved: ${failure.message}`];
    default:
      return isSaved ? ["saved", task.revision ? "Saved" : "No changes"] : ["saving", "Saving…"];
  }
}

/** @param {Editor} editor */
export function mountSaveState(editor) {
  const line = byId("save-state");
  const show = () => {
    const [state, message] = describe(editor.draft);
    const signIn = html("a", { href: editor.urls.login, target: "_blank" }, "Sign in in a new tab");
    line.dataset.state = state;
    line.replaceChildren(message, state === "signed-out" ? signIn : "");
  };
  editor.subscribe(cached(() => describe(editor.draft), show));
  editor.subscribe(() => byId("editor").setAttribute("aria-busy", `${editor.busy}`));
}
