/** Builds elements. Strings become text nodes, so users' text is never read as HTML. */

/** @typedef {Record<string, string | number>} Attributes */

export const GAP = 8;

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export const html = (name, attributes, ...children) =>
  fill(document.createElement(name), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export const svg = (name, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/**
 * @param {Attributes} attributes
 * @param {() => void} onClick
 * @param {...(Node | string)} children
 */
export function button(attributes, onClick, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** @param {string} id an element of the editor's template */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Put a fixed element at a point of the window, or as near to it as fits.
 * @param {HTMLElement} element
 * @param {number} left
 * @param {number} top
 */
export function placeAt({ style, offsetWidth, offsetHeight }, left, top) {
  style.left = `${Math.max(GAP, Math.min(left, innerWidth - offsetWidth - GAP))}px`;
  style.top = `${Math.max(GAP, Math.min(top, innerHeight - offsetHeight - GAP))}px`;
}

/**
 * Draw another tree in the annotator's place while the pointer or the focus is on a button.
 * @param {HTMLElement} element
 * @param {import("../editor.js").Editor} editor
 * @param {() => import("../core/tree.js").Tree} tree
 */
export function previewOnApproach(element, editor, tree) {
  const preview = () => editor.show({ preview: tree() });
  const restore = () => editor.passing.preview && editor.show({});
  element.addEventListener("focus", preview);
  element.addEventListener(
    "pointermove",
    ({ buttons }) => buttons || editor.passing.preview || preview(),
  );
  // A button that is being replaced loses the focus in the middle of a redraw.
  for (const type of ["pointerleave", "blur"])
    element.addEventListener(type, () => queueMicrotask(restore));
}
