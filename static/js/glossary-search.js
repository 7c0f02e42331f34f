// Searches the glossary as the user types.

import { one } from "./dom.js";
import { freshen, unreachable } from "./glossary-fresh.js";

const form = one(document, "form[data-live]", HTMLFormElement);
const box = one(form, "[name=q]", HTMLInputElement);
const found = one(document, "#found", HTMLElement);

/** @type {AbortController | undefined} */
let underWay;
let composing = false;

async function search() {
  const address = new URL(form.action);
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string" && value !== "") address.searchParams.append(name, value);
  }
  underWay?.abort();
  const { signal } = (underWay = new AbortController());
  try {
    const problem = await freshen(await fetch(address, { signal }));
    if (problem) found.textContent = problem;
    else history.replaceState(null, "", address);
  } catch {
    if (!signal.aborted) found.textContent = unreachable;
  }
}

// While an input method is composing, the box holds letters that the user does not mean.
box.addEventListener("compositionstart", () => (composing = true));
box.addEventListener("compositionend", () => {
  composing = false;
  void search();
});
form.addEventListener("input", () => {
  if (!composing) void search();
});
form.addEventListener("submit", (event) => {
  if (composing) event.preventDefault();
});

if (box.autofocus) box.setSelectionRange(box.value.length, box.value.length);
