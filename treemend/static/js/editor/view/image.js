/** Saves a tree as an SVG or PNG file that needs no style sheet. */

import { html, svg } from "./dom.js";
import { Drawing } from "./drawing.js";
/** @import { Tree } from "../core/tree.js" */

const STYLES = ["fill", "stroke", "stroke-width", "stroke-dasharray"];
const TEXT_STYLES = ["fill", "text-anchor", "dominant-baseline", "text-decoration"];
/** A PNG has two pixels to the unit, or fewer where browsers' canvases end. */
const PNG = { scale: 2, longestSide: 16_000 };

/**
 * The drawing in the light theme, with its styles as attributes.
 * @param {Tree} tree
 */
function standalone(tree) {
  const drawing = new Drawing(tree);
  const { element } = drawing;
  drawing.resize(1);
  const stage = html("div", { class: "image-stage" }, element);
  document.body.append(stage);
  element.setAttribute("font-family", getComputedStyle(element).fontFamily);
  for (const part of element.querySelectorAll("path, rect, text")) {
    const style = getComputedStyle(part);
    for (const name of part.matches("text") ? TEXT_STYLES : STYLES) {
      part.setAttribute(name, style.getPropertyValue(name));
    }
  }
  stage.remove();
  element.prepend(svg("rect", { width: "100%", height: "100%", fill: "white" }));
  return new Blob([new XMLSerializer().serializeToString(element)], { type: "image/svg+xml" });
}

/** @param {Blob} drawing */
async function rasterised(drawing) {
  const image = html("img", { src: URL.createObjectURL(drawing) });
  await image.decode();
  const scale = Math.min(PNG.scale, PNG.longestSide / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/**
 * @param {Tree} tree
 * @param {string} name
 * @param {"svg" | "png"} format
 */
export async function saveImage(tree, name, format) {
  const drawing = standalone(tree);
  const href = URL.createObjectURL(format === "svg" ? drawing : await rasterised(drawing));
  html("a", { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
