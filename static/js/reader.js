// The reader: ties its keys, buttons and pointer to commands. Which key runs which
// command, and when, is written on the buttons and in the list of keys.

import { all, one } from "./dom.js";
import { mode, renderable, showMode } from "./reader-bar.js";
import { choose, chosen, closeCard, renderingsOf, termAt } from "./reader-card.js";
import { beside, current, go, goToMarked, keepInAddress, outOfSight, placed, put, putInView } from "./reader-cursor.js";
import * as edits from "./reader-edits.js";
import { copy, goToTerm, jump, stepColumn, stepDoubtful, stepLink, stepTerm } from "./reader-moves.js";
import { bar, closest, editing, linesOf, part, reader, say, table } from "./reader-page.js";
import { watchRun } from "./reader-run.js";
import { moveSelection, selected, selectIn } from "./reader-select.js";
import { dismiss, inTurn } from "./reader-server.js";

const help = one(reader, "#reader-keys", HTMLDialogElement);

/** @param {boolean} inSource */
function startSelecting(inSource) {
  const term = chosen();
  const own = term ? (inSource ? [term] : renderingsOf(term, current().dataset.in)) : [];
  if (!selectIn(own, false) && !selectIn(inSource ? linesOf(current()) : [current()], true)) say("There is no text on that side.");
  closeCard();
}

function escape() {
  const term = selected() && chosen();
  getSelection()?.removeAllRanges();
  edits.abandon();
  if (term) return goToTerm(term);
  choose(null);
  go(current());
}

/** @type {Record<string, (argument: string) => unknown>} */
const commands = {
  link: (step) => stepLink(step === "+" ? 1 : -1),
  column: (step) => stepColumn(step === "+" ? 1 : -1),
  doubtful: (step) => stepDoubtful(step === "+" ? 1 : -1),
  term: (step) => stepTerm(step === "+" ? 1 : -1),
  move: (step) => moveSelection(step === "+" ? 1 : -1, "unit"),
  extend: (step) => moveSelection(step === "+" ? 1 : -1, "extend"),
  sentence: (step) => moveSelection(step === "+" ? 1 : -1, "sentence"),
  select: (side) => startSelecting(side === "source"),
  escape,
  copy: (what) => copy(what === "address" ? "address" : "citation"),
  find: () => one(reader, "#reader-find", HTMLInputElement).select(),
  help: () => help.showModal(),
  open: () => chosen()?.dataset.page && location.assign(chosen()?.dataset.page ?? ""),
  history: (way) => edits.turnHistory(way === "undo" ? "undo" : "redo"),
  accept: async () => (await edits.confirmLink()) && stepDoubtful(1),
  confirm: async () => (await edits.confirmLink()) && stepLink(1),
  edit: (action) => edits.editLink(action),
  shape: edits.shape,
  join: edits.join,
  "confirm-term": async () => (await edits.confirmTerm()) && stepTerm(1),
  "reject-term": edits.rejectTerm,
  type: edits.makeTerm,
  everywhere: () => one(bar, "#reader-everywhere", HTMLInputElement).click(),
  render: (number) => edits.setRendering(number ? renderable()[Number(number) - 1] : (chosen() ?? onlyTerm())),
  break: (how) => edits.editBreak(how === "add" ? "add-break" : "remove-break"),
  correct: edits.correct,
};

function onlyTerm() {
  return renderable().length === 1 ? renderable()[0] : null;
}

/** @param {string} command is a name, then any argument after a space. */
async function run(command) {
  const [name, argument = ""] = command.split(" ");
  if (name !== "shape") edits.abandon(true);
  dismiss();
  // After a scroll, moves start from what is in view, and nothing is changed unseen.
  if (outOfSight() && !selected() && ["link", "column", "term", "select", "copy", "escape"].includes(name)) {
    choose(null);
    putInView();
  } else if (outOfSight() && !selected() && !["doubtful", "history", "find", "help"].includes(name)) {
    go(current());
    return say("This is where the cursor is. Press the key again to go ahead.");
  }
  await commands[name](argument);
  showMode();
}

/**
 * The command that a key stands for in a mode. That of the mode outranks a general one.
 * @param {string} key
 * @param {string} inMode
 */
function commandFor(key, inMode) {
  const bound = all(help, "[data-keys]", HTMLElement).filter((entry) => entry.dataset.keys?.split(" ").includes(key));
  const entry = bound.find((e) => e.dataset.modes?.split(" ").includes(inMode)) ?? bound.find((e) => !e.dataset.modes);
  return entry?.dataset.command?.replace("#", key);
}

/** @param {KeyboardEvent} event */
function keyName(event) {
  const altGr = event.getModifierState("AltGraph") || (event.altKey && /^[[\]]$/.test(event.key));
  const shifted = event.shiftKey && (event.key.length > 1 || event.ctrlKey || event.metaKey) ? "Shift+" : "";
  if (altGr) return event.key;
  if (event.altKey) return "";
  return event.ctrlKey || event.metaKey ? `Ctrl+${shifted}${event.key.toUpperCase()}` : shifted + event.key;
}

document.addEventListener("keydown", (event) => {
  const key = keyName(event);
  const typing = closest(event.target, "input:not([type=checkbox]), textarea, select, dialog[open]");
  if (typing?.id === "reader-find" && key === "Escape") return go(current());
  const pressing = key === "Enter" && (closest(event.target, "a:not(.term), button, summary, input") || (!editing && closest(event.target, "a")));
  const scrolling = key.startsWith("Arrow") && !placed();
  if (typing || pressing || scrolling || !["link", "term", "characters", "words"].some((m) => commandFor(key, m))) return;
  event.preventDefault();
  // The mode is read in the key's turn, after the keys before it have had theirs.
  inTurn(async () => {
    const command = commandFor(key, placed() || selected() ? mode() : "none");
    if (command) await run(command);
    else if (!placed()) go(current());
  });
});
document.addEventListener("keyup", () => inTurn(keepInAddress));

// A button leaves the focus and the selection where they are.
bar.addEventListener("mousedown", (event) => closest(event.target, "button, label") && event.preventDefault());
bar.addEventListener("click", (event) => {
  const command = closest(event.target, "button[data-command]")?.dataset.command;
  if (command) inTurn(() => run(command));
});

// For an editor a term is text to select and choose. Its card, or a click with Ctrl, leads to its page.
table.addEventListener("pointerdown", (event) => {
  const term = closest(event.target, "a.term");
  if (!term || !editing) return;
  term.tabIndex = 0;
  if (event.button === 0 && !event.ctrlKey && !event.metaKey) term.removeAttribute("href");
  else term.setAttribute("href", term.dataset.page ?? "");
});
table.addEventListener("click", (event) => {
  const cell = closest(event.target, "td[data-source]");
  if (!cell || selected()) return;
  const term = termAt(event.target);
  put(beside(cell, cell.dataset.in));
  choose(term);
  (term ?? current()).focus({ preventScroll: true });
  showMode();
  keepInAddress();
});
table.addEventListener("focusin", (event) => {
  const term = closest(event.target, ".term[data-start]");
  if (!term || !term.matches(":focus-visible")) return;
  put(beside(term));
  choose(term);
  showMode();
});
document.addEventListener("selectionchange", () => {
  const selection = selected();
  const cell = selection && beside(selection.sentence, selection.column);
  if (cell && cell !== placed()) put(cell);
  showMode();
});

part.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("svg a, a[rel], .reader-number a") : null;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  inTurn(async () => {
    await jump(link.getAttribute("href") ?? "");
    keepInAddress();
    showMode();
  });
});

for (const form of all(reader, "#reader-columns", HTMLFormElement)) {
  one(form, "button", HTMLButtonElement).hidden = true;
  form.addEventListener("change", () => {
    if (placed()) one(form, "[name=at]", HTMLInputElement).value = current().dataset.source?.split(" ")[0] ?? "";
    form.submit();
  });
}

/** Has the columns' names stay in view under the strip. */
function stickHeadings() {
  table.style.setProperty("--strip", `${one(part, "#reader-strip", HTMLElement).offsetHeight}px`);
}

table.addEventListener("shown", watchRun);
table.addEventListener("shown", stickHeadings);
bar.hidden = false;
reader.classList.toggle("editing", editing);
goToMarked();
keepInAddress();
showMode();
stickHeadings();
watchRun();
