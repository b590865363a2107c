/** Picking one of the lit phrases. */

/** @import { Tree } from "../core/tree.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Behaviour, Command } from "./behaviour.js" */

/**
 * @param {Editor} editor
 * @param {Tree | null} aimed
 */
export function aim(editor, aimed) {
  const { picking } = editor.passing;
  if (picking && picking.aimed !== aimed) editor.show({ picking: { ...picking, aimed } });
}

/**
 * Aim at the next target, going round.
 * @param {Editor} editor
 * @param {-1 | 1} direction
 */
function aimNext(editor, direction) {
  const { targets = [], aimed } = editor.passing.picking ?? {};
  const index = aimed ? targets.indexOf(aimed) + direction : Math.min(0, direction);
  aim(editor, targets.at(index % targets.length) ?? null);
}

/** @type {(run: (editor: Editor) => void) => Behaviour} */
const whilePicking = (run) => ({
  enabled: ({ passing }) => passing.picking !== null,
  run: ({ editor }) => run(editor),
});

/** @type {Command[]} */
export const PICKING = [
  {
    id: "next-target",
    title: "Next lit phrase",
    keys: ["ArrowRight", "ArrowDown", "R"],
    ...whilePicking((editor) => aimNext(editor, 1)),
  },
  {
    id: "previous-target",
    title: "Previous lit phrase",
    keys: ["ArrowLeft", "ArrowUp"],
    ...whilePicking((editor) => aimNext(editor, -1)),
  },
  {
    id: "pick",
    title: "Take that phrase",
    keys: ["Enter"],
    ...whilePicking((editor) => {
      const { aimed, finish } = editor.passing.picking ?? {};
      if (aimed && finish)
        editor.editSelection((tree, selection) => finish(tree, selection, aimed));
      else editor.show({});
    }),
  },
  { id: "cancel", title: "Cancel", keys: ["Escape"], ...whilePicking((editor) => editor.show({})) },
];
