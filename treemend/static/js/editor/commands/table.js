/** Everything that the annotator can do. Keys, mouse, buttons, menu and help all read this table. */

import { ADJUDICATING } from "./adjudicating.js";
import { BRACKETS } from "./brackets.js";
import { HISTORY } from "./history.js";
import { HOPPING } from "./hopping.js";
import { MARKS } from "./marks.js";
import { PARSER } from "./parser.js";
import { PICKING } from "./picking.js";
import { SELECTING } from "./selecting.js";
import { NOTES, SENTENCES } from "./sentences.js";
import { TEXT } from "./text.js";
import { HELP, VIEW } from "./view.js";
/** @import { Editor } from "../editor.js" */
/** @import { Command, Context } from "./behaviour.js" */

/**
 * In order of precedence for shared keys. A group's buttons go into the element of the page whose
 * `data-commands` names it.
 * @type {Record<string, {title: string, commands: Command[], inMenu?: boolean}>}
 */
export const GROUPS = {
  picking: { title: "While phrases are lit", commands: PICKING },
  hopping: { title: "While words have letters", commands: HOPPING },
  adjudicating: { title: "Adjudicating", commands: ADJUDICATING },
  selecting: { title: "Selecting", commands: SELECTING },
  brackets: { title: "Brackets and tags", commands: BRACKETS, inMenu: true },
  text: { title: "Corrected text", commands: TEXT, inMenu: true },
  marks: { title: "Error marks", commands: MARKS, inMenu: true },
  parser: { title: "Suggestions and checks", commands: PARSER, inMenu: true },
  history: { title: "History", commands: HISTORY, inMenu: true },
  view: { title: "View", commands: VIEW, inMenu: true },
  notes: { title: "Notes", commands: NOTES },
  sentences: { title: "Sentences", commands: SENTENCES },
  help: { title: "Help", commands: HELP },
};

export const COMMANDS = Object.values(GROUPS).flatMap((group) => group.commands);

/** @type {(command: Command, editor: Editor) => boolean} */
export const isEnabled = (command, editor) => command.enabled?.(editor) ?? true;

/**
 * Run the first enabled one of `commands`, or say what they need.
 * @param {Command[]} commands
 * @param {Context} context
 * @param {number} [rank]
 * @param {string} [key]
 */
function runFirst(commands, context, rank, key) {
  const { editor } = context;
  if (editor.busy) return;
  const command = commands.find((candidate) => isEnabled(candidate, editor));
  if (command) return command.run(context, rank, key);
  return editor.show({ notice: commands.find(({ needs }) => needs)?.needs ?? "" });
}

/** @type {(id: string, context: Context, rank?: number) => unknown} */
export const perform = (id, context, rank) =>
  runFirst(
    COMMANDS.filter((command) => command.id === id),
    context,
    rank,
  );

/** @type {(key: string) => Command[]} */
export const commandsOn = (key) => COMMANDS.filter(({ keys }) => keys.includes(key));

/**
 * Do what a key does. A digit is also a rank.
 * @type {(key: string, context: Context) => unknown}
 */
export const press = (key, context) =>
  runFirst(commandsOn(key), context, /^\d$/.test(key) ? Number(key) - 1 : undefined, key);
