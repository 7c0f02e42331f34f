// Shows how the chosen files pair up, before anything is uploaded.

import { all, one } from "./dom.js";

const form = one(document, "form[data-upload]", HTMLFormElement);
const pairs = one(form, "#pairs", HTMLElement);
const button = one(form, "button.primary", HTMLButtonElement);
const inputs = all(form, "input[type=file]", HTMLInputElement);
let latest = 0;

async function showPairs() {
  const turn = ++latest;
  button.disabled = true;
  const names = new URLSearchParams();
  for (const input of inputs) {
    for (const file of input.files ?? []) names.append(input.name, file.name);
  }
  const response = await fetch(pairs.dataset.from ?? "", { method: "POST", body: names });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== latest) return;
  pairs.replaceChildren(...page.body.children);
  button.disabled = !response.ok;
}

for (const input of inputs) input.addEventListener("change", showPairs);
