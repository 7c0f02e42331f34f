// What the reader's page holds: its links, their places, and the status line.

import { all, one } from "./dom.js";

/** A half-open range of bytes in a stored text. @typedef {[number, number]} Span */

export const reader = one(document, ".reader", HTMLElement);
export const part = one(reader, "#reader-part", HTMLElement);
export const table = one(part, "table", HTMLTableElement);
export const bar = one(reader, "#reader-bar", HTMLElement);
export const editing = reader.dataset.edit !== undefined;

const status = one(bar, "#reader-status", HTMLElement);

/** @param {string} message */
export function say(message) {
  status.textContent = message;
}

/**
 * @param {HTMLElement} cell
 * @param {"source" | "target"} side
 * @returns {Span}
 */
export function spanOf(cell, side) {
  const [start = 0, end = 0] = (cell.dataset[side] ?? "").split(" ").filter(Boolean).map(Number);
  return [start, end];
}

/** The IDs of the translations that are shown, from left to right. */
export function columns() {
  return all(table, "th[data-translation]", HTMLElement).map((heading) => heading.dataset.translation ?? "");
}

/**
 * A column's links or, for no column, the lines of the source.
 * @param {string | undefined} column
 * @param {ParentNode} root
 */
export function cellsOf(column, root = table) {
  return all(root, column ? `td[data-in="${column}"]` : "td.reader-source", HTMLElement);
}

/**
 * The lines of the source that a link stands beside.
 * @param {HTMLElement} cell
 */
export function linesOf(cell) {
  const first = cell.closest("tr");
  const lines = cellsOf(undefined, rowOf(cell));
  const from = lines.findIndex((line) => line.parentElement === first);
  return lines.slice(from, from + (cell instanceof HTMLTableCellElement ? cell.rowSpan : 1));
}

/** @param {Element} element */
export function rowOf(element) {
  return element.closest("tbody") ?? table;
}

/**
 * An element's row, with up to n rows on each side.
 * @param {Element} element
 * @param {number} n
 */
export function rowsAround(element, n) {
  const rows = [...table.tBodies];
  const i = rows.findIndex((row) => row.contains(element));
  return rows.slice(Math.max(0, i - n), i + n + 1);
}

/**
 * The nearest element at or above a node that matches.
 * @param {EventTarget | null} node
 * @param {string} selector
 */
export function closest(node, selector) {
  const element = node instanceof Text ? node.parentElement : node;
  const found = element instanceof Element ? element.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}

/**
 * Scrolls only if an element is outside the middle of the window, and then puts it a
 * third of the way down, with what follows in view.
 * @param {Element} element
 */
export function reveal(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const floor = bar.getBoundingClientRect().top;
  if (top < floor * 0.2 || bottom > floor * 0.75) scrollBy(0, top - floor * 0.33);
}

/** The parameters of the page's address that say which columns it shows. */
export function viewQuery() {
  return new URLSearchParams(new URLSearchParams(location.search).getAll("with").map((id) => ["with", id]));
}
