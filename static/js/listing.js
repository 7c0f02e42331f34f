// Keeps the states in a list of works or chapters fresh while any run is unfinished.

import { all } from "./dom.js";

async function refresh() {
  if (!document.querySelector("[data-running]")) return;
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    for (const cell of all(document, "[data-state][id]", HTMLElement)) {
      const fresh = page.getElementById(cell.id);
      if (fresh && !fresh.isEqualNode(cell)) cell.replaceWith(fresh);
    }
  } catch {
    // The server is restarting: ask again.
  }
  setTimeout(refresh, 1000);
}

setTimeout(refresh, 500);
