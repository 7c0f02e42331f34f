// Shows how the chosen files pair up, and a preview of any of them, before anything is stored.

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

/** @param {HTMLDetailsElement} entry a file's name in the table of pairs */
async function showPreview(entry) {
  const { field = "", name, lang = "" } = entry.dataset;
  const chosen = new FormData(form);
  const body = new FormData();
  for (const [key, value] of Object.entries({ field, lang, many: "1" })) body.set(key, value);
  for (const key of [`${field}_encoding`, "segmented"]) body.set(key, chosen.get(key) ?? "");
  body.set(`${field}_file`, chosen.getAll(field).find((file) => file instanceof File && file.name === name) ?? "");
  const answer = await fetch(pairs.dataset.preview ?? "", { method: "POST", body }).then((response) => response.text(), () => "");
  const page = new DOMParser().parseFromString(answer, "text/html");
  one(entry, "div", HTMLElement).replaceChildren(page.querySelector(".preview, #problem") ?? "There is no preview. Check that Zhengming is running.");
}

for (const input of inputs) input.addEventListener("change", showPairs);
for (const option of all(form, "select, [name=segmented]", HTMLElement)) {
  option.addEventListener("change", () => all(pairs, "details[open]", HTMLDetailsElement).forEach(showPreview));
}
pairs.addEventListener("toggle", ({ target }) => {
  if (target instanceof HTMLDetailsElement && target.open) void showPreview(target);
}, { capture: true });
