// The bar: it shows the buttons for whatever is in hand.

import { all, one } from "./dom.js";
import { chosen } from "./reader-card.js";
import { current, placed } from "./reader-cursor.js";
import { termsAtCursor } from "./reader-edits.js";
import { bar, closest, editing, part, reader } from "./reader-page.js";
import { selected } from "./reader-select.js";

/** What the keys and buttons now act on. */
export function mode() {
  const selection = selected();
  if (selection && editing) return selection.column ? "words" : "characters";
  if (chosen()) return "term";
  return current().dataset.in ? "link" : "line";
}

/** The terms that selected words could render. */
export function renderable() {
  return termsAtCursor().filter((term) => !term.matches(".suggested"));
}

export function showMode() {
  const now = placed() ? mode() : "none";
  reader.classList.toggle("linking", editing && now === "link");
  for (const control of all(bar, "[data-modes]", HTMLElement)) control.hidden = !control.dataset.modes?.split(" ").includes(now);
  for (const way of ["undo", "redo"]) {
    for (const button of all(bar, `[data-command="history ${way}"]`, HTMLButtonElement)) {
      button.disabled = !part.dataset[way];
      button.title = part.dataset[`${way}Summary`] ?? "";
    }
  }
  one(bar, "#reader-citation", HTMLElement).textContent = closest(placed(), "[data-cite]")?.dataset.cite ?? "";
  if (now === "words") offerTerms();
}

/** Lists the terms that the selected words could render. */
function offerTerms() {
  one(bar, "#reader-renderable", HTMLElement).replaceChildren(...renderable().map((term, i) => {
    const button = document.createElement("button");
    const key = document.createElement("kbd");
    button.dataset.command = `render ${i + 1}`;
    key.textContent = term === chosen() ? "Enter" : String(i + 1);
    button.append(`Renders ${term.innerText} `, key);
    return button;
  }));
}
