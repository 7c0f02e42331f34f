// The commands that move about the chapter, and copy from it.

import { all } from "./dom.js";
import { choose, chosen } from "./reader-card.js";
import { beside, current, go, outOfSight, placed, placeQuery, put } from "./reader-cursor.js";
import { cellsOf, columns, linesOf, part, reveal, rowOf, say, spanOf, table, viewQuery } from "./reader-page.js";
import { load } from "./reader-server.js";

/** @param {HTMLElement} cell */
function leaveFor(cell) {
  choose(null);
  getSelection()?.removeAllRanges();
  go(cell);
}

/**
 * Shows the neighbouring part, if there is one, with the cursor where it was.
 * @param {1 | -1} step
 */
async function turn(step) {
  const link = part.querySelector(step > 0 ? "a[rel=next]" : "a[rel=prev]");
  if (!(link instanceof HTMLAnchorElement)) return false;
  const { in: column, source, target } = current().dataset;
  if (!(await load(new URL(link.href).searchParams))) return false;
  const same = cellsOf(column).find((cell) => cell.dataset.source === source && cell.dataset.target === target);
  if (same) put(same);
  return true;
}

/** @param {1 | -1} step */
export async function stepLink(step) {
  if (!placed()) return leaveFor(current());
  const ahead = (/** @type {number} */ n) => {
    const cells = cellsOf(current().dataset.in);
    return cells[cells.indexOf(current()) + n * step];
  };
  if (!ahead(3)) await turn(step); // early, so that the link's neighbours can be seen
  leaveFor(ahead(1) ?? current());
}

/** @param {1 | -1} step */
export function stepColumn(step) {
  const cell = current();
  const column = columns()[columns().indexOf(cell.dataset.in ?? "") + step];
  leaveFor(column ? beside(cell, column) : cell);
}

/**
 * Goes to the next link to check in the cursor's column, or else wherever one is left.
 * @param {1 | -1} step
 */
export async function stepDoubtful(step) {
  const fresh = !placed();
  const cells = cellsOf(current().dataset.in);
  const from = cells.indexOf(current());
  if (step < 0) cells.reverse();
  const found = cells.slice(fresh && step > 0 ? from : cells.indexOf(current()) + 1).find((cell) => cell.matches(".doubtful"));
  const atEdge = found && cells.indexOf(found) >= cells.length - 5 && part.querySelector(step > 0 ? "a[rel=next]" : "a[rel=prev]");
  if (found && !atEdge) return leaveFor(found);
  const query = placeQuery();
  query.set("seek", step > 0 ? "next" : "previous");
  await load(query);
}

/**
 * Chooses a term, and puts the cursor on its link.
 * @param {HTMLElement} term
 */
export function goToTerm(term) {
  put(beside(term));
  reveal(term);
  term.focus({ preventScroll: true });
  choose(term);
}

/** @param {1 | -1} step */
export async function stepTerm(step) {
  const held = chosen();
  const from = held ? Number(held.dataset.start) + step : spanOf(current(), "source")[0] - (step < 0 ? 1 : 0);
  do {
    const terms = all(table, ".term[data-start]", HTMLElement);
    const term = step > 0 ? terms.find((t) => Number(t.dataset.start) >= from) : terms.findLast((t) => Number(t.dataset.start) <= from);
    if (term) return goToTerm(term);
  } while (await turn(step));
  say("There are no more terms that way.");
}

/**
 * Follows a link of the strip or the pager without leaving the page.
 * @param {string} address
 */
export async function jump(address) {
  const query = new URL(address, location.href).searchParams;
  const at = Number(query.get("at"));
  const line = cellsOf(undefined).find((cell) => spanOf(cell, "source")[0] <= at && at < spanOf(cell, "source")[1]);
  if (line) leaveFor(beside(line));
  else await load(query);
}

/** Shows the chapter again as it now is. */
export async function refresh() {
  const query = placed() ? placeQuery() : viewQuery();
  if (part.dataset.whole !== undefined) query.set("whole", "1");
  await load(query, !outOfSight());
}

/** @param {"citation" | "address"} what */
export async function copy(what) {
  const cell = current();
  const address = new URL(location.pathname, location.href);
  address.search = `at=${spanOf(linesOf(cell)[0], "source")[0]}&revision=${part.dataset.revision}`;
  const text = what === "address" ? address.href : (cell.dataset.cite ?? rowOf(cell).dataset.cite ?? "");
  try {
    await navigator.clipboard.writeText(text);
    say(`Copied: ${text}`);
  } catch {
    say(`Copy this: ${text}`); // a server without HTTPS has no clipboard
  }
}
