// Sends a form marked data-upload without leaving the page, so that the files chosen
// in it are still there if it is refused.

import { all, one } from "./dom.js";

/**
 * Copies each message of the refused form to its place in ours.
 * @param {HTMLFormElement} form
 * @param {Document} answer
 */
function showErrors(form, answer) {
  for (const slot of all(form, ".error[id]", HTMLElement)) {
    slot.textContent = answer.getElementById(slot.id)?.textContent ?? "";
    for (const control of all(form, `[aria-describedby="${slot.id}"]`, HTMLElement)) {
      control.setAttribute("aria-invalid", String(slot.textContent !== ""));
    }
  }
  const page = answer.getElementById("problem");
  if (page) one(form, "#form-error", HTMLElement).textContent = page.textContent;
  const first = form.querySelector(".error:not(:empty)");
  first?.closest("details")?.setAttribute("open", "");
  first?.scrollIntoView({ block: "center" });
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const button = one(form, "button.primary", HTMLButtonElement);
  const general = one(form, "#form-error", HTMLElement);
  button.disabled = true;
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
    if (response.redirected) {
      location.assign(response.url);
    } else {
      showErrors(form, new DOMParser().parseFromString(await response.text(), "text/html"));
    }
  } catch {
    general.textContent = "Nothing was sent. Check that Zhengming is running and that the files have not been moved or changed, then try again.";
  } finally {
    button.disabled = false;
  }
}

for (const form of all(document, "form[data-upload]", HTMLFormElement)) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void send(form);
  });
}
