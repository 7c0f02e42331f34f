// The commands that change the chapter.

import { all, one } from "./dom.js";
import { chosen, renderingsOf, termStarting } from "./reader-card.js";
import { current } from "./reader-cursor.js";
import { goToTerm } from "./reader-moves.js";
import { bar, closest, linesOf, part, reader, rowsAround, say, spanOf } from "./reader-page.js";
import { bytes, selected } from "./reader-select.js";
import { inTurn, save } from "./reader-server.js";

/** @typedef {import("./reader-page.js").Span} Span */

/**
 * The digests of what the page shows around an element, by which the server knows a stale edit.
 * @param {Element} element
 */
function seenAround(element) {
  return rowsAround(element, 18).flatMap((row) => all(row, "[data-seen]", HTMLElement).map((e) => e.dataset.seen));
}

/**
 * @param {string} action
 * @param {{source?: Span, target?: Span, seen?: (string | undefined)[], more?: Record<string, string>}} edit
 */
function formOf(action, { source = [0, 0], target = [0, 0], seen = [], more = {} }) {
  const cell = current();
  return new URLSearchParams({
    action,
    revision: part.dataset.revision ?? "",
    in: cell.dataset.in ?? "0",
    source: source.join(" "),
    target: target.join(" "),
    seen: [...seen, ...seenAround(cell)].join(" "),
    ...more,
  });
}

/** @param {URLSearchParams} form */
async function send(form) {
  return (await save(reader.dataset.edit, form)) === undefined;
}

/**
 * @param {string} action
 * @param {Record<string, string>} [more]
 */
export function editLink(action, more) {
  return send(formOf(action, { source: spanOf(current(), "source"), target: spanOf(current(), "target"), more }));
}

/** Confirms the cursor's link, unless it is confirmed, and reports whether it now is. */
export async function confirmLink() {
  return current().matches(".confirmed") || editLink("confirm");
}

/** The first half of a command that takes two keys. @type {{digit?: string, source?: Span, revision?: string, seen?: (string | undefined)[]}} */
let begun = {};

/** Forgets a command that was begun, or only a first digit. */
export function abandon(digitOnly = false) {
  if (begun.digit || (begun.source && !digitOnly)) say("");
  begun = digitOnly ? { ...begun, digit: undefined } : {};
}

/** @param {string} digit */
export async function shape(digit) {
  const first = begun.digit;
  begun = first ? {} : { digit };
  if (first) await editLink("shape", { shape: `${first} ${digit}` });
  else say(`${digit} of the Chinese sentences, with how many of the translation’s?`);
}

/** Takes the Chinese of one link and then, the second time, the translation of another. */
export async function join() {
  const { source, revision, seen } = begun;
  begun = {};
  if (source && revision === part.dataset.revision) {
    await send(formOf("join", { source, target: spanOf(current(), "target"), seen }));
    return;
  }
  begun = { source: spanOf(current(), "source"), revision: part.dataset.revision, seen: seenAround(current()) };
  say("Now go to the link that has this Chinese’s translation, and press g again.");
}

/** Whether the next decision on a term is to hold everywhere. Asking unticks it. */
function everywhere() {
  const box = one(bar, "#reader-everywhere", HTMLInputElement);
  const ticked = box.checked;
  box.checked = false;
  return { everywhere: ticked ? "1" : "" };
}

/** @param {HTMLElement} term @returns {Span} */
function termSpan(term) {
  return [Number(term.dataset.start), Number(term.dataset.end)];
}

/** The selection, or else the chosen term. */
function spanInHand() {
  const term = chosen();
  return selected()?.span ?? (term && termSpan(term));
}

/**
 * Saves an edit of the term at a span, and chooses whatever term is then there.
 * @param {string} action
 * @param {Span} source
 * @param {{target?: Span, type?: string}} edit
 */
async function editTermAt(action, source, { target, type = "" }) {
  const saved = await send(formOf(action, { source, target, more: { type, ...everywhere() } }));
  const term = saved && (termStarting(String(source[0])) ?? linesOf(current()).flatMap((line) => all(line, ".term[data-start]", HTMLElement))
    .find((t) => termSpan(t)[1] > source[0] && termSpan(t)[0] < source[1]));
  if (term) goToTerm(term);
  return saved;
}

/** @param {string} [type] is left out to keep the type of the term that the selection overlaps. */
export async function makeTerm(type) {
  const source = spanInHand();
  if (source) await editTermAt("term", source, { type });
}

export async function confirmTerm() {
  const term = chosen();
  if (!term) return false;
  if (term.matches(".suggested")) return editTermAt("term", termSpan(term), { type: term.dataset.type });
  const [rendering] = renderingsOf(term, current().dataset.in);
  const at = Number(rendering?.dataset.at ?? 0);
  return editTermAt("confirm-term", termSpan(term), { target: [at, at + bytes(rendering?.textContent ?? "")] });
}

/** Rejects the term in hand, and goes on to the next in its link. */
export async function rejectTerm() {
  const source = spanInHand();
  if (!source || !(await editTermAt("reject-term", source, {}))) return;
  const next = termsAtCursor().find((t) => termSpan(t)[0] > source[0]);
  if (next) goToTerm(next);
}

/** The terms of the cursor's link, in order. */
export function termsAtCursor() {
  return linesOf(current()).flatMap((line) => all(line, ".term[data-start]", HTMLElement));
}

/**
 * Makes the selection a term's rendering or, if nothing is selected, says that it has none.
 * @param {HTMLElement | null | undefined} term
 */
export async function setRendering(term) {
  if (term) await editTermAt("rendering", termSpan(term), { target: selected()?.span });
  else say("Which term do these words render? Press its number.");
}

/**
 * @param {string} action
 * @param {Span} span
 * @param {string | undefined} column
 */
function textForm(action, span, column) {
  return formOf(action, column ? { target: span } : { source: span });
}

/** @param {"add-break" | "remove-break"} action */
export async function editBreak(action) {
  const selection = selected();
  if (selection) await send(textForm(action, selection.span, selection.column));
}

/** Opens the selection's sentence for typing. If the words are not saved, it comes back with them. */
export function correct() {
  const selection = selected();
  if (!selection) return;
  const { sentence, column, span } = selection;
  const dialog = one(reader, "#reader-correct", HTMLDialogElement);
  const box = one(dialog, "textarea", HTMLTextAreaElement);
  const error = one(dialog, ".error", HTMLElement);
  const start = Number(sentence.dataset.at);
  const stored = sentence.textContent ?? "";
  const form = textForm("correct", [start, start + bytes(stored)], column);
  const caret = (/** @type {number} */ at) => new TextDecoder().decode(new TextEncoder().encode(stored).slice(0, at - start)).length;

  box.lang = closest(sentence, "td")?.lang ?? "";
  box.value = stored.trimEnd();
  error.textContent = "";
  dialog.onsubmit = (event) => {
    if (event.submitter?.getAttribute("formmethod") === "dialog") return;
    event.preventDefault();
    form.set("text", box.value);
    dialog.close();
    inTurn(async () => {
      error.textContent = (await save(reader.dataset.edit, form)) ?? "";
      if (error.textContent) dialog.showModal();
    });
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    box.form?.requestSubmit();
  };
  dialog.showModal();
  box.setSelectionRange(caret(span[0]), caret(span[1]));
}

/** @param {"undo" | "redo"} way */
export async function turnHistory(way) {
  const decision = part.dataset[way];
  if (decision) await save(reader.dataset[way], new URLSearchParams({ decision }));
  else say(`There is nothing to ${way}.`);
}
