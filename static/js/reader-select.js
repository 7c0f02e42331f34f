// The selection, made by mouse or by keys, as bytes of a stored text.

import { all } from "./dom.js";
import { cellsOf, closest, rowsAround, table } from "./reader-page.js";

/**
 * @typedef {object} Selected
 * @property {HTMLElement} sentence is the one that it starts in.
 * @property {string | undefined} column is the translation's ID, if it is not in the source.
 * @property {import("./reader-page.js").Span} span
 */

const utf8 = new TextEncoder();

/** @param {string | null} text */
export function bytes(text) {
  return utf8.encode(text ?? "").length;
}

/**
 * A sentence's element holds exactly its stored text. JavaScript counts UTF-16 units, and we bytes.
 * @param {HTMLElement} sentence
 * @param {Node} node
 * @param {number} offset
 */
function offsetIn(sentence, node, offset) {
  const before = new Range();
  before.selectNodeContents(sentence);
  const side = before.comparePoint(node, offset);
  if (side < 0) before.collapse(true);
  if (side === 0) before.setEnd(node, offset);
  return Number(sentence.dataset.at) + bytes(before.toString());
}

/**
 * What is selected in the cell where the selection starts, if anything.
 * @returns {Selected | null}
 */
export function selected() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const cell = closest(range.startContainer, "td[data-source]");
  if (!cell || !table.contains(cell)) return null;
  const pieces = rowsAround(cell, 1)
    .flatMap((row) => cellsOf(cell.dataset.in, row))
    .flatMap((c) => all(c, ".sentence", HTMLElement))
    .map((sentence) => ({
      sentence,
      start: offsetIn(sentence, range.startContainer, range.startOffset),
      end: offsetIn(sentence, range.endContainer, range.endOffset),
    }))
    .filter(({ start, end }) => start < end);
  if (pieces.length === 0) return null;
  return { sentence: pieces[0].sentence, column: cell.dataset.in, span: [pieces[0].start, pieces[pieces.length - 1].end] };
}

// Keys select by whole units: a Chinese character, or a word without its possessive 's.
const unitPattern = /[\p{Script=Han}\p{Co}]\p{Variation_Selector}?|(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}]|['’‘-](?!s\b)(?<=\p{L}.)(?=\p{L}))+/gu;

/**
 * The units of a cell's column, in the rows around it.
 * @param {HTMLElement} cell
 */
function unitsAround(cell) {
  return rowsAround(cell, 2)
    .flatMap((row) => cellsOf(cell.dataset.in, row))
    .flatMap((c) => all(c, ".sentence", HTMLElement))
    .flatMap((sentence) => {
      const walker = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT);
      const units = [];
      for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
        if (closest(node, "[hidden]")) continue;
        for (const match of node.data.matchAll(unitPattern)) units.push({ sentence, node, start: match.index, end: match.index + match[0].length });
      }
      return units;
    });
}

/** @typedef {ReturnType<typeof unitsAround>[number]} Unit */

/**
 * @param {Unit} anchor
 * @param {Unit} focus
 * @param {boolean} backwards
 */
function selectUnits(anchor, focus, backwards) {
  getSelection()?.setBaseAndExtent(anchor.node, backwards ? anchor.end : anchor.start, focus.node, backwards ? focus.start : focus.end);
}

/**
 * Selects the units inside some elements of one column or, with firstOnly, the first of them.
 * @param {HTMLElement[]} elements
 * @param {boolean} firstOnly
 */
export function selectIn(elements, firstOnly) {
  const cell = closest(elements[0] ?? null, "td");
  const units = cell ? unitsAround(cell).filter(({ node }) => elements.some((element) => element.contains(node))) : [];
  if (units.length > 0) selectUnits(units[0], units[firstOnly ? 0 : units.length - 1], false);
  return units.length > 0;
}

/**
 * Moves the selection by a unit or a sentence, or extends it by a unit.
 * @param {1 | -1} step
 * @param {"unit" | "sentence" | "extend"} how
 */
export function moveSelection(step, how) {
  const selection = getSelection();
  const cell = closest(selected()?.sentence ?? null, "td");
  if (!selection || !cell) return;
  const range = selection.getRangeAt(0);
  const units = unitsAround(cell);
  const first = units.findIndex((unit) => range.comparePoint(unit.node, unit.end) >= 0 && !(range.startContainer === unit.node && range.startOffset === unit.end));
  const last = Math.max(first, units.findLastIndex((unit) => range.comparePoint(unit.node, unit.start) <= 0 && !(range.endContainer === unit.node && range.endOffset === unit.start)));
  if (first < 0) return;
  const backwards = selection.focusNode === range.startContainer && selection.focusOffset === range.startOffset;
  let [anchor, focus] = backwards ? [last, first] : [first, last];
  if (how === "extend") {
    focus += step;
  } else if (how === "unit") {
    anchor = focus = first + step;
  } else {
    const starts = units.flatMap((unit, i) => (unit.sentence === units[i - 1]?.sentence ? [] : [i]));
    anchor = focus = (step > 0 ? starts.find((i) => i > first) : starts.findLast((i) => i < first)) ?? first;
  }
  if (units[focus]) selectUnits(units[anchor], units[focus], focus < anchor);
}
