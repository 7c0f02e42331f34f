// The cursor: the link that keys and buttons act on.

import { all } from "./dom.js";
import { cellsOf, closest, columns, linesOf, part, reveal, rowOf, rowsAround, spanOf, table, viewQuery } from "./reader-page.js";

/** @type {HTMLElement | null} */
let cursor = null;

/** The cursor's cell, if it has been placed. */
export function placed() {
  return cursor?.isConnected ? cursor : null;
}

/** The cursor's cell. One that was not placed goes to the first link in view. */
export function current() {
  return placed() ?? putInView();
}

/** Whether the page has been scrolled away from the cursor. */
export function outOfSight() {
  const box = placed()?.getBoundingClientRect();
  return box !== undefined && (box.bottom < 0 || box.top > innerHeight);
}

/** Puts the cursor on the first link in view. */
export function putInView() {
  const cells = cellsOf(placed()?.dataset.in ?? columns()[0]);
  const cell = cells.find((c) => c.getBoundingClientRect().top > innerHeight * 0.1) ?? cells[cells.length - 1];
  put(cell);
  return cell;
}

/**
 * Puts the cursor on a cell, without scrolling or taking the focus.
 * @param {HTMLElement} cell
 */
export function put(cell) {
  for (const old of all(table, ".cursor, .current, [data-number]", HTMLElement)) {
    old.classList.remove("cursor", "current");
    delete old.dataset.number;
  }
  cursor?.removeAttribute("tabindex");
  cursor = cell;
  cell.tabIndex = 0;
  for (const lit of [cell, ...linesOf(cell)]) lit.classList.add("cursor");
  if (cell.dataset.in) {
    number(cell, undefined, spanOf(cell, "source")[0]);
    number(cell, cell.dataset.in, spanOf(cell, "target")[0]);
  }

}

/**
 * Numbers the sentences from a link's start, as the digit keys count them.
 * @param {HTMLElement} cell
 * @param {string | undefined} column
 * @param {number} start
 */
function number(cell, column, start) {
  rowsAround(cell, 5)
    .flatMap((row) => cellsOf(column, row))
    .flatMap((c) => all(c, ".sentence", HTMLElement))
    .filter((s) => Number(s.dataset.at) === start || (Number(s.dataset.at) > start && !s.classList.contains("continues")))
    .slice(0, Math.max(5, all(cell, ".sentence", HTMLElement).length + 1))
    .forEach((sentence, i) => (sentence.dataset.number = String(i + 1)));
}

/**
 * Puts the cursor on a cell and brings it into view.
 * @param {HTMLElement} cell
 */
export function go(cell) {
  put(cell);
  cell.focus({ preventScroll: true });
  reveal(cell);
}

/**
 * The link in a column that stands beside an element of the table.
 * @param {HTMLElement} element
 * @param {string | undefined} column
 */
export function beside(element, column = placed()?.dataset.in ?? columns()[0]) {
  const own = closest(element, "td[data-source]");
  if (own && own.dataset.in === column) return own;
  const at = own ? spanOf(own, "source")[0] : -1;
  const cells = cellsOf(column, rowOf(element));
  const near = cells.length > 0 ? cells : rowsAround(element, 200).flatMap((row) => cellsOf(column, row));
  return near.find((cell) => spanOf(cell, "source")[1] > at) ?? near[near.length - 1];
}

/** Goes where the server marked, if it did. */
export function goToMarked(scroll = true) {
  const row = table.querySelector("tbody.current");
  if (!(row instanceof HTMLElement)) return;
  const column = columns().find((id) => id === cursor?.dataset.in) ?? columns()[0];
  const [link] = all(table, "td.current", HTMLElement);
  (scroll ? go : put)(link ?? beside(cellsOf(undefined, row)[0], column));
}

/** The query that names a cell's place, and keeps the page's columns. */
export function placeQuery(cell = current()) {
  const query = viewQuery();
  query.set("at", String(spanOf(cell, "source")[0]));
  query.set("revision", part.dataset.revision ?? "");
  if (cell.dataset.in) {
    query.set("in", cell.dataset.in);
    query.set("to", String(spanOf(cell, "target")[0]));
  }
  return query;
}

/** Has a reload or a bookmark come back to the cursor. */
export function keepInAddress() {
  if (!placed()) return;
  const query = placeQuery();
  if (part.dataset.whole !== undefined) query.set("whole", "1");
  if (location.search !== `?${query}`) history.replaceState(null, "", `?${query}`);
}
