/** The mouse in the tree: a drag along the words selects, and a drag into the tree re-attaches. */

import { aim, finishAttaching, startAttaching } from "../actions.js";
import { COMMANDS, perform } from "../commands.js";
import { LABEL_HEIGHT, boxOf } from "../core/layout.js";
import { selectedLeaves, selectedPhrase, selecting } from "../core/selection.js";
import { isLeaf, survey } from "../core/tree.js";
import { svg } from "./dom.js";
/** @import { Context } from "../commands.js" */
/** @import { Selection } from "../core/selection.js" */
/** @import { Tree } from "../core/tree.js" */

const DRAG_PIXELS = 5;
/** How near a lit label the pointer must come, in the layout's units. */
const REACH = 40;
const EDGE = { pixels: 36, speed: 14 };

/**
 * The editable node that an event is on.
 * @param {Context} context
 * @param {Event} event
 */
function nodeAt({ editor }, { target }) {
  const id =
    target instanceof Element && target.closest(".node:not(.root)")?.getAttribute("data-id");
  return id ? survey(editor.tree).places.get(Number(id))?.node : undefined;
}

/**
 * @param {Context} context
 * @param {MouseEvent} event
 */
function aimAtNearest({ editor, canvas }, event) {
  const { x, y } = canvas.pointAt(event);
  /** @type {(node: Tree) => number} */
  const distance = (node) => {
    const box = boxOf(canvas.layout, node);
    return Math.hypot(Math.max(0, Math.abs(box.x - x) - box.width / 2), box.y - y);
  };
  const near = editor.passing.attaching?.targets.filter((node) => distance(node) < REACH) ?? [];
  aim(editor, near.sort((one, other) => distance(one) - distance(other))[0] ?? null);
}

/**
 * Scroll while a drag rests near an edge. Returns whether anything moved.
 * @param {HTMLElement} element
 * @param {MouseEvent} event
 */
function scrollAtEdges(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  /** @type {(at: number, low: number, high: number) => number} */
  const push = (at, low, high) =>
    EDGE.speed * (Number(at > high - EDGE.pixels) - Number(at < low + EDGE.pixels));
  const { scrollLeft, scrollTop } = element;
  element.scrollBy(push(clientX, left, right), push(clientY, top, bottom));
  return scrollLeft !== element.scrollLeft || scrollTop !== element.scrollTop;
}

/**
 * Follow a drag from `node` until the button is released.
 * @param {Context} context
 * @param {PointerEvent} press
 * @param {Tree} node
 * @param {Selection} carried what a drag into the tree re-attaches
 */
function drag(context, press, node, carried) {
  const { editor, canvas } = context;
  const { tree } = editor;
  const origin = canvas.pointAt(press);
  const thread = svg("line", { class: "thread", x1: origin.x, y1: origin.y });
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {"still" | "selecting" | "attaching"} */
  let mode = "still";
  let latest = press;

  const follow = () => {
    const { x, y } = canvas.pointAt(latest);
    if (isLeaf(node) && y > canvas.layout.tagY - LABEL_HEIGHT / 2) {
      const { leaves } = survey(tree);
      const under = leaves.find((leaf) => x < boxOf(canvas.layout, leaf).right) ?? leaves.at(-1);
      if (mode !== "selecting" || under?.id !== editor.selection?.focus) {
        editor.select(selecting(node, under));
      }
      mode = "selecting";
      thread.remove();
      return;
    }
    if (mode !== "attaching") {
      editor.select(carried);
      startAttaching(editor);
      canvas.element.firstElementChild?.append(thread);
    }
    mode = "attaching";
    thread.setAttribute("x2", `${x}`);
    thread.setAttribute("y2", `${y}`);
    aimAtNearest(context, latest);
  };

  /** @param {boolean} dropped */
  const end = (dropped) => {
    listening.abort();
    thread.remove();
    if (!dropped) editor.show({});
    else if (editor.passing.attaching) finishAttaching(editor);
    canvas.pointing = false;
  };

  const eachFrame = () => {
    if (signal.aborted) return;
    if (editor.tree !== tree) return end(false);
    if (mode !== "still" && scrollAtEdges(canvas.element, latest)) follow();
    requestAnimationFrame(eachFrame);
  };

  /** @param {PointerEvent} event */
  const move = (event) => {
    latest = event;
    const moved = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (editor.tree === tree && (mode !== "still" || moved > DRAG_PIXELS)) follow();
  };

  canvas.pointing = true;
  editor.select(selecting(node));
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", () => end(true), { signal });
  addEventListener("pointercancel", () => end(false), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(false), { signal });
  eachFrame();
}

/**
 * @param {Context} context
 * @param {PointerEvent} event
 */
function press(context, event) {
  const { editor, canvas } = context;
  const { tree, selection } = editor;
  const onScrollBar =
    event.target === canvas.element &&
    (event.offsetX > canvas.element.clientWidth || event.offsetY > canvas.element.clientHeight);
  if (event.button !== 0 || editor.busy || onScrollBar) return;
  const node = nodeAt(context, event);
  if (editor.passing.attaching) {
    aimAtNearest(context, event);
    finishAttaching(editor);
  } else if (!node) {
    editor.select(null);
  } else if (event.shiftKey && selection) {
    editor.select({ anchor: selection.anchor, focus: node.id });
  } else {
    const inRange =
      selection &&
      !selectedPhrase(tree, selection) &&
      selectedLeaves(tree, selection).some(({ id }) => id === node.id);
    drag(context, event, node, inRange ? selection : selecting(node));
  }
}

/** @param {Context} context */
export function listenToPointer(context) {
  const { canvas } = context;
  canvas.element.addEventListener("pointerdown", (event) => press(context, event));
  canvas.element.addEventListener("dblclick", (event) => {
    if (!nodeAt(context, event)) return;
    const onText = event.target instanceof Element && !event.target.closest(".label");
    const ids = onText ? ["edit-correction", "relabel"] : ["relabel"];
    perform(
      ids.flatMap((id) => COMMANDS.filter((command) => command.id === id)),
      context,
    );
  });
  canvas.element.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      canvas.zoomBy(-Math.sign(event.deltaY) * Math.min(1, Math.abs(event.deltaY) / 50));
    },
    { passive: false },
  );
}
