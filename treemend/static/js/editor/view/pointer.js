/** The mouse in the tree: a drag along the words brackets them, and one into the tree re-attaches. */

import { aim } from "../commands/picking.js";
import { perform } from "../commands/table.js";
import { bracketChoices } from "../core/choices.js";
import { boxOf } from "../core/layout.js";
import {
  selectedLeaves,
  selectedPhrase,
  selectedSpan,
  selectedWord,
  selecting,
} from "../core/selection.js";
import { phrasesOver } from "../core/spans.js";
import { isLeaf, placeOf } from "../core/tree.js";
import { DropRow, nodeAt } from "./chips.js";
import { byId } from "./dom.js";
/** @import { Context } from "../commands/behaviour.js" */
/** @import { Selection } from "../core/selection.js" */
/** @import { Tree } from "../core/tree.js" */

/** How far the pointer goes before a click is a drag, and before one on a single word brackets it. */
const PIXELS = { drag: 5, word: 24 };
/** How near a lit label the pointer must come, in the layout's units. */
const REACH = 40;
const EDGE = { pixels: 36, speed: 14 };

/**
 * What a drag does while it lasts, and when the button is released.
 * @typedef {{follow: (event: PointerEvent) => void, drop: () => void, leave: () => void}} Gesture
 */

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
  const near = editor.passing.picking?.targets.filter((node) => distance(node) < REACH) ?? [];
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
 * Along the words, the drag selects, and ends with the parser's label for them unless they have a
 * bracket. Down in the row of labels, it ends with the one under the pointer. Shift only selects.
 * @param {Context} context
 * @param {PointerEvent} press
 * @param {Tree} first
 * @returns {Gesture}
 */
function bracketing(context, press, first) {
  const { editor, canvas } = context;
  const { tree } = editor;
  const row = new DropRow();
  let rank = -1;
  return {
    follow(event) {
      rank = row.rankAt(event);
      if (rank < 0) {
        const { x } = canvas.pointAt(event);
        const words = [...canvas.layout.boxes.values()].filter(({ node }) => isLeaf(node));
        const under = words.find(({ right }) => x < right) ?? words[words.length - 1];
        const selection = selecting(first, placeOf(tree, Math.abs(under.node.id)).node);
        if (selection.focus !== editor.selection?.focus || editor.passing.picking)
          editor.select(selection);
        if (event.shiftKey) return row.hide();
        const top = canvas.rows.corrections;
        row.show(bracketChoices(tree, selection, editor.advice), event.clientX, top);
        const meant =
          !selectedWord(tree, selection) || Math.abs(event.clientX - press.clientX) > PIXELS.word;
        if (meant && !phrasesOver(tree, selectedSpan(tree, selection)).length) rank = 0;
      }
      row.light(rank);
    },
    drop: () => rank >= 0 && perform("add-bracket", context, rank),
    leave: () => row.hide(),
  };
}

/**
 * @param {Context} context
 * @param {PointerEvent} press
 * @param {Selection} carried
 * @returns {Gesture}
 */
function attaching(context, press, carried) {
  const { editor, canvas } = context;
  const thread = byId("thread");
  const start = {
    x: press.clientX + canvas.element.scrollLeft,
    y: press.clientY + canvas.element.scrollTop,
  };
  editor.select(carried);
  perform("reattach", context);
  return {
    follow(event) {
      const [x, y] = [start.x - canvas.element.scrollLeft, start.y - canvas.element.scrollTop];
      thread.setAttribute("d", `M${x} ${y}L${event.clientX} ${event.clientY}`);
      aimAtNearest(context, event);
    },
    drop: () => editor.passing.picking && perform("pick", context),
    leave: () => thread.removeAttribute("d"),
  };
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
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {Gesture | undefined} */
  let gesture;
  let wasAlongWords = false;
  let latest = press;

  const follow = () => {
    const alongWords = isLeaf(node) && latest.clientY > canvas.rows.tags;
    if (!gesture || alongWords !== wasAlongWords) {
      gesture?.leave();
      gesture = alongWords ? bracketing(context, press, node) : attaching(context, press, carried);
    }
    wasAlongWords = alongWords;
    gesture.follow(latest);
  };

  /** @param {boolean} dropped */
  const end = (dropped) => {
    listening.abort();
    gesture?.leave();
    if (dropped && editor.tree === tree) gesture?.drop();
    else editor.show({});
    setTimeout(() => (canvas.pointing = false));
  };

  const eachFrame = () => {
    if (signal.aborted) return;
    if (editor.tree !== tree) return end(false);
    if (gesture && scrollAtEdges(canvas.element, latest)) follow();
    requestAnimationFrame(eachFrame);
  };

  /** @param {PointerEvent} event */
  const move = (event) => {
    latest = event;
    const moved = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (editor.tree === tree && (gesture || moved > PIXELS.drag)) follow();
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
 * The selection, if it is words and the node is one of them. Otherwise the node.
 * @param {Context} context
 * @param {Tree} node
 */
function grasped({ editor: { tree, selection } }, node) {
  const words =
    selection && !selectedPhrase(tree, selection) ? selectedLeaves(tree, selection) : [];
  return selection && words.some(({ id }) => id === node.id) ? selection : selecting(node);
}

/**
 * @param {Context} context
 * @param {PointerEvent} event
 */
function press(context, event) {
  const { editor, canvas } = context;
  const { selection } = editor;
  const onScrollBar =
    event.target === canvas.element &&
    (event.offsetX > canvas.element.clientWidth || event.offsetY > canvas.element.clientHeight);
  if (event.button === 1 || editor.busy || onScrollBar) return;
  const node = nodeAt(context, event);
  if (event.button !== 0) {
    if (node) editor.select(grasped(context, node));
  } else if (editor.passing.picking) {
    aimAtNearest(context, event);
    perform("pick", context);
  } else if (!node) {
    editor.select(null);
  } else {
    drag(context, event, node, grasped(context, node));
    if (event.shiftKey && selection) editor.select({ anchor: selection.anchor, focus: node.id });
  }
}

/** @param {Context} context */
export function listenToPointer(context) {
  const { canvas } = context;
  canvas.element.addEventListener("pointerdown", (event) => press(context, event));
  canvas.element.addEventListener("dblclick", (event) => {
    const { target } = event;
    if (!(target instanceof Element) || !nodeAt(context, event)) return;
    if (target.closest(".stand-in")) perform("fold", context);
    else perform(target.closest(".label") ? "relabel" : "correct", context);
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
