// Brings a list of the glossary up to date without leaving its page.

import { all } from "./dom.js";

/**
 * Gives each element marked data-fresh the content that it has in another page, and takes on
 * that page's title.
 * @param {Response} response
 * @returns {Promise<string>} what is wrong, or "" if the list is now fresh
 */
export async function freshen(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok || !page.getElementById("results")) {
    return page.getElementById("problem")?.textContent ?? "You have been signed out. Reload the page.";
  }
  const focused = document.activeElement?.id;
  for (const part of all(document, "[data-fresh]", HTMLElement)) {
    part.replaceChildren(...(page.getElementById(part.id)?.childNodes ?? []));
  }
  if (focused) document.getElementById(focused)?.focus();
  document.title = page.title;
  return "";
}

export const unreachable = "Zhengming did not answer. Check that it is running, then try again.";
