// Reviews entries from the keyboard, keeping the user's place in the list.

import { all, one } from "./dom.js";
import { freshen, unreachable } from "./glossary-fresh.js";
import "./glossary-ticks.js";

const rows = () => all(document, ".gl-review > li", HTMLElement);
const place = () => rows().findIndex((row) => row.contains(document.activeElement));

/** @param {number} index */
function goTo(index) {
  const list = rows();
  list[Math.max(0, Math.min(index, list.length - 1))]?.focus();
}

/** @param {string} message */
function complain(message) {
  const notice = document.createElement("div");
  notice.className = "notice";
  notice.role = "alert";
  notice.textContent = message;
  one(document, "#decided", HTMLElement).replaceChildren(notice);
}

/**
 * Sends a judgement or an undo. The ticks on the entries that are still listed stay.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const at = place();
  const ticked = all(document, "[name=entry]:checked", HTMLInputElement).map((box) => box.value);
  try {
    const problem = await freshen(await fetch(form.action, { method: "POST", body: new FormData(form, button) }));
    if (problem) return complain(problem);
  } catch {
    return complain(unreachable);
  }
  for (const box of all(document, "[name=entry]", HTMLInputElement)) box.checked = ticked.includes(box.value);
  goTo(at);
}

// A key pressed while a judgement is being saved would act on an entry that the user has not seen.
let saving = false;

document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.method !== "post" || !event.target.closest("main")) return;
  event.preventDefault();
  if (saving) return;
  saving = true;
  void send(event.target, event.submitter).finally(() => (saving = false));
});

/** @type {Record<string, string | undefined>} */
const controls = { c: "[data-judge=confirm]", r: "[data-judge=reject]", n: "[data-judge=reject-term]", x: "[name=entry]" };

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("select, input:not([type=checkbox])");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const control = controls[event.key];
  if (event.key === "j" || event.key === "k") {
    goTo(place() + (event.key === "j" ? 1 : -1));
  } else if (event.key === "u") {
    all(document, "[data-undo]", HTMLElement)[0]?.click();
  } else if (control && !event.repeat && place() >= 0) {
    all(rows()[place()] ?? document, control, HTMLElement)[0]?.click();
  }
});

one(document, ".gl-keys", HTMLElement).hidden = false;
