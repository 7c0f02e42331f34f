// A box marked data-all ticks or clears the boxes in its form's list.

import { all } from "./dom.js";

document.documentElement.classList.add("gl-ticks");

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.form || !target.matches("[data-all]")) return;
  for (const box of all(target.form, "li [type=checkbox]", HTMLInputElement)) box.checked = target.checked;
});
