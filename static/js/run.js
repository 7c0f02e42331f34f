// Follows a run's progress, and reloads the page when the run ends.

import { one } from "./dom.js";

const run = one(document, "[data-events]", HTMLElement);
const stage = one(run, "#stage", HTMLElement);
const bar = one(run, "progress", HTMLProgressElement);
const events = new EventSource(run.dataset.events ?? "");

events.addEventListener("message", (event) => {
  /** @type {{active: boolean, stage: string, fraction: number}} */
  const status = JSON.parse(String(event.data));
  if (!status.active) {
    events.close();
    location.reload();
    return;
  }
  if (stage.textContent !== status.stage) stage.textContent = status.stage;
  bar.value = status.fraction;
});

events.addEventListener("error", () => {
  if (events.readyState === EventSource.CLOSED) location.reload();
  else stage.textContent = "Waiting for Zhengming to answer";
});
