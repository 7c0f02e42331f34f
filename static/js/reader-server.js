// Asks the server for a part of the chapter, or for an edit, and shows what it answers.

import { all, one } from "./dom.js";
import { goToMarked, keepInAddress, placeQuery } from "./reader-cursor.js";
import { bar, cellsOf, part, reader, say, table, viewQuery } from "./reader-page.js";

const failure = one(bar, "#reader-failure", HTMLElement);
const reason = one(failure, "[role=alert]", HTMLElement);
const retry = one(failure, "button", HTMLButtonElement);

/** Each row as the server sent it, so that only the rows which differ are replaced. */
const sent = new WeakMap([...table.tBodies].map((row) => [row, row.outerHTML]));

let queue = Promise.resolve();
let waiting = 0;
let saving = false;
let failures = 0;

/**
 * Runs a command once those before it have finished, so that keys can be typed ahead.
 * If one fails, those typed after it are dropped: they were meant for another page.
 * @param {() => void | Promise<void>} command
 */
export function inTurn(command) {
  const failuresThen = failures;
  reader.setAttribute("aria-busy", "true");
  waiting++;
  queue = queue
    .then(() => (failures === failuresThen ? command() : undefined))
    .catch(reportError)
    .finally(() => {
      if (--waiting === 0) reader.removeAttribute("aria-busy");
    });
}

/**
 * @param {string} message
 * @param {() => Promise<unknown>} [again] is given if trying again may help.
 */
function fail(message, again) {
  failures++;
  say("");
  failure.hidden = false;
  reason.textContent = message;
  retry.hidden = !again;
  retry.onclick = () => inTurn(async () => void (await again?.()));
}

/** Hides a refusal. A failed save stays in view until something has been saved. */
export function dismiss() {
  if (retry.hidden) failure.hidden = true;
}

/**
 * @param {string} address
 * @param {URLSearchParams} [body]
 * @returns {Promise<{status: number, html?: string, error?: string}>}
 */
async function ask(address, body) {
  try {
    const response = await fetch(address, { method: body ? "POST" : "GET", body, headers: { Accept: "application/json" }, signal: AbortSignal.timeout(40_000) });
    return { status: response.status, ...(await response.json()) };
  } catch {
    return { status: 0, error: "Zhengming did not answer. Check that it is still running." };
  }
}

/**
 * Shows the part of the chapter that a query names.
 * @param {URLSearchParams} query
 */
export async function load(query, scroll = true) {
  const { html, error } = await ask(`${reader.dataset.part}?${query}`);
  if (html) show(html, scroll);
  else if (failure.hidden) fail(error ?? "");
  return Boolean(html);
}

/**
 * Saves an edit, an undo or a redo, and returns the reason if it was not saved.
 * @param {string | undefined} address
 * @param {URLSearchParams} form
 * @returns {Promise<string | undefined>}
 */
export async function save(address, form) {
  saving = true;
  say("Saving…");
  const { status, html, error = "" } = await ask(`${address}?${viewQuery()}`, form);
  saving = false;
  if (html) {
    failure.hidden = true;
    show(html);
    return undefined;
  }
  if (status === 409) await load(placeQuery());
  if (status === 409 || status === 422) fail(error);
  else fail(`Not saved. ${error}`, () => save(address, form));
  return error;
}

addEventListener("beforeunload", (event) => {
  if (saving || (!failure.hidden && !retry.hidden)) event.preventDefault();
});

/**
 * @param {string} html
 * @param {boolean} scroll
 */
function show(html, scroll = true) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const fresh = one(template.content, "#reader-part", HTMLElement);
  const landmarks = cellsOf(undefined)
    .map((line) => ({ text: line.textContent, at: line.dataset.source, top: line.getBoundingClientRect().top }))
    .filter(({ text, top }) => text && top > 0 && top < innerHeight);

  for (const name of Object.keys(part.dataset)) delete part.dataset[name];
  Object.assign(part.dataset, fresh.dataset);
  for (const section of all(fresh, ":scope > [id], thead", HTMLElement)) {
    const old = one(part, section.id ? `#${section.id}` : "thead", HTMLElement);
    if (!old.isEqualNode(section)) old.replaceWith(section);
  }
  replaceRows(all(fresh, "tbody", HTMLTableSectionElement));

  // Whatever changed above it, the text in view stays where it was on the screen.
  for (const { at, top } of landmarks) {
    const line = table.querySelector(`td.reader-source[data-source="${at}"]`);
    if (!line) continue;
    scrollBy(0, line.getBoundingClientRect().top - top);
    break;
  }
  getSelection()?.removeAllRanges();
  table.dispatchEvent(new Event("shown"));
  goToMarked(scroll);
  keepInAddress();
  if (fresh.dataset.message) say(fresh.dataset.message);
}

/** @param {HTMLTableSectionElement[]} rows */
function replaceRows(rows) {
  const old = new Map([...table.tBodies].filter((row) => !row.matches(".current")).map((row) => [sent.get(row), row]));
  const wanted = rows.map((row) => {
    const html = row.outerHTML;
    sent.set(row, html);
    return (!row.matches(".current") && old.get(html)) || row;
  });
  const staying = new Set(wanted);
  for (const row of [...table.tBodies]) if (!staying.has(row)) row.remove();
  /** @type {Element | null} */
  let previous = table.tHead;
  for (const row of wanted) {
    if (previous?.nextElementSibling !== row) previous?.after(row);
    previous = row;
  }
}
