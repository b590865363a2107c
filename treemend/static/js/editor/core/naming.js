/** Names a difference between rival trees, and its options, as a linguist would. */

import { sharedSpans } from "./differences.js";
import { contains, spanKey } from "./spans.js";
/** @import { Difference } from "./differences.js" */
/** @import { Bracket, Outline } from "./outline.js" */
/** @import { Span, TreeJson } from "./tree.js" */

/** @typedef {{title: string, options: string[]}} Name */
/** @typedef {{difference: Difference, outlines: Outline[], units: Span[]}} Case */

const CONJUNCTION = "CC";
const MARKS = {
  D: "missing",
  X: "extraneous",
  W: "wrong word",
  S: "misspelt",
  C: "wrongly capitalised",
  B: "broken",
  I: "initialism",
  M: "merged",
};

/**
 * @param {Difference} difference
 * @returns {Name}
 */
export function nameOf(difference) {
  const outlines = difference.options.map(({ outline }) => outline);
  const inside = sharedSpans(outlines).filter((span) => contains(difference, span));
  // Disputed brackets may together cover a shared span, and are then about its parts.
  const whole = inside.at(-1);
  const isWhole = whole && contains(whole, difference) && difference.spans.length > 1;
  if (isWhole) inside.pop();
  const units = inside
    .filter((span) => !inside.some((outer) => outer !== span && contains(outer, span)))
    .sort((one, other) => one.start - other.start);
  const found = { difference, outlines, units };
  if (!difference.spans.length) return tagging(found) ?? marking(found);
  return labelling(found) ?? coordination(found) ?? attachment(found) ?? bracketing(found);
}

/** @type {(outline: Outline, span: Span) => string} */
function wordsIn({ words }, { start, end }) {
  const all = words.slice(start, end).map(({ word }) => word);
  return (all.length > 6 ? [...all.slice(0, 3), "…", ...all.slice(-2)] : all).join(" ");
}

/** @type {(bracket?: Bracket) => string} */
const chainName = (bracket) =>
  bracket?.chain
    .map(({ label, suffix }) => (suffix ? `${label}_${suffix}` : label))
    .join(" over ") ?? "";

/** @type {(names: string[]) => string} */
const either = (names) => [...new Set(names)].join(" or ");

/**
 * “that” tagged IN or DT
 * @type {(found: Case) => Name | null}
 */
function tagging({ difference, outlines }) {
  const leaves = outlines.map(({ words }) => words[difference.start]);
  if (difference.gaps.length || difference.words.length > 1) return null;
  if (new Set(leaves.map((leaf) => `${leaf.suffix} ${leaf.correction}`)).size > 1) return null;
  const options = leaves.map(({ label }) => label);
  return { title: `“${leaves[0].word}” tagged ${either(options)}`, options };
}

/**
 * Correction of “fiel”
 * @type {(found: Case) => Name}
 */
function marking({ difference, outlines }) {
  const { start, end, words, gaps } = difference;
  /** @type {(node: TreeJson) => string} */
  const describe = ({ label, word, suffix, correction, children }) => {
    if (children) return `${label} over ${children.map(describe).join(", ")}`;
    const mark = suffix ? `${MARKS[suffix]}${correction ? `, for “${correction}”` : ""}` : "";
    return `“${word}” ${mark || (label === "-NONE-" ? "empty" : "as written")} (${label})`;
  };
  const places = Array.from({ length: end - start + 1 }, (_, offset) => start + offset);
  const plain = outlines.map((outline) =>
    places
      .flatMap((at) => [
        ...(gaps.includes(at) ? outline.gaps[at].map(({ node }) => node) : []),
        ...(words.includes(at) ? [outline.words[at]] : []),
      ])
      .map(describe)
      .join("; "),
  );
  /** @type {(outline: Outline) => string} */
  const placing = (outline) => {
    const [{ edge, rank }] = gaps.flatMap((at) => outline.gaps[at]);
    const which = rank ? `phrase, ${rank + 1} up, ` : "phrase ";
    return edge
      ? `in the ${which}${edge === "start" ? "after" : "before"} it`
      : "between the phrases";
  };
  const options = plain.map((text, at) => {
    const alike = plain.filter((other) => other === text).length > 1;
    return alike ? `${text}, ${placing(outlines[at])}` : text || "nothing is missing";
  });
  const { words: all } = outlines[0];
  const beside = start < all.length ? `before “${all[start].word}”` : "at the end";
  const title = words.length
    ? `Correction of “${wordsIn(outlines[0], difference)}”`
    : `Insertion ${beside}`;
  return { title, options };
}

/**
 * “at home” as PP or ADVP
 * @type {(found: Case) => Name | null}
 */
function labelling({ difference, outlines, units }) {
  if (units.length > 1) return null;
  const chains = outlines.map(({ brackets }) => chainName(brackets.get(spanKey(difference))));
  const options = chains.map((chain) => chain || "no phrase");
  const names = either([...chains.filter(Boolean), ...options]);
  return { title: `“${wordsIn(outlines[0], difference)}” as ${names}`, options };
}

/**
 * Scope of “and”
 * @type {(found: Case) => Name | null}
 */
function coordination(found) {
  const { words } = found.outlines[0];
  const inner = found.units.slice(1, -1).filter(({ start, end }) => end - start === 1);
  const conjunction = inner
    .map(({ start }) => words[start])
    .find(({ label }) => label === CONJUNCTION);
  return conjunction ? { ...bracketing(found), title: `Scope of “${conjunction.word}”` } : null;
}

/**
 * PP “with a stick” attached to NP or to VP: every disputed bracket stops at one edge of a unit
 * or at the other.
 * @type {(found: Case) => Name | null}
 */
function attachment({ difference, outlines, units }) {
  /** @type {[Span, "start" | "end"][]} */
  const candidates = [
    [units[units.length - 1], "end"],
    [units[0], "start"],
  ];
  for (const [unit, edge] of candidates) {
    const label = outlines[0].brackets.get(spanKey(unit))?.chain[0].label;
    const shifts = difference.spans.some((span) => !contains(span, unit));
    const atEdge = difference.spans.every((span) => [unit.start, unit.end].includes(span[edge]));
    if (!atEdge || !(label || shifts)) continue;
    const hosts = outlines.map(({ brackets }) =>
      [...brackets.values()].findLast((span) => contains(span, unit) && !contains(unit, span)),
    );
    const labels = hosts.map((host) => `to ${host?.chain.at(-1)?.label ?? "the root"}`);
    const options = hosts.map((host, at) =>
      host ? `${labels[at]} “${wordsIn(outlines[at], host)}”` : labels[at],
    );
    if (new Set(options).size < options.length) continue;
    const where = new Set(labels).size > 1 ? either(labels) : "higher or lower";
    return {
      title: `${label ?? ""} “${wordsIn(outlines[0], unit)}” attached ${where}`.trim(),
      options,
    };
  }
  return null;
}

/**
 * Bracketing of “fire wall rules”, with options such as [NML fire wall] rules
 * @type {(found: Case) => Name}
 */
function bracketing({ difference, outlines, units }) {
  const keys = new Set(difference.spans.map(spanKey));
  const options = outlines.map((outline) => {
    const own = [...outline.brackets]
      .filter(([key]) => keys.has(key))
      .map(([, bracket]) => bracket);
    const pieces = units.map((unit) => {
      const opening = own
        .filter(({ start }) => start === unit.start)
        .map((one) => `[${chainName(one)} `);
      return (
        opening.join("") +
        wordsIn(outline, unit) +
        "]".repeat(own.filter(({ end }) => end === unit.end).length)
      );
    });
    return own.length ? pieces.join(" ") : `flat: ${pieces.join(" ")}`;
  });
  return { title: `Bracketing of “${wordsIn(outlines[0], difference)}”`, options };
}
