// Follows a run on the chapter that is being read.

import { showMode } from "./reader-bar.js";
import { chosen, termStarting } from "./reader-card.js";
import { outOfSight } from "./reader-cursor.js";
import { goToTerm, refresh } from "./reader-moves.js";
import { part, reader, say } from "./reader-page.js";
import { selected } from "./reader-select.js";
import { inTurn } from "./reader-server.js";

/** The stream of the run under way. @type {EventSource | undefined} */
let watching;

/** Shows the result of a run as soon as it has one. */
export function watchRun() {
  const address = part.dataset.events;
  if (!address || watching?.readyState === EventSource.OPEN || watching?.readyState === EventSource.CONNECTING) return;
  watching = new EventSource(address);
  watching.addEventListener("message", (event) => {
    if (JSON.parse(String(event.data)).active) return;
    watching?.close();
    inTurn(async () => {
      const term = outOfSight() ? null : chosen();
      if (selected() || reader.querySelector("dialog[open]")) return say("The run has finished. Its result will show after your next edit.");
      await refresh();
      const again = term && termStarting(term.dataset.start);
      if (again) goToTerm(again);
      showMode();
    });
  });
}
