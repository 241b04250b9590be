/** Keys, pastes and drops, anywhere on the page. */

import { attempt } from "./dom.js";
import { importFrom } from "./import.js";
import { ways } from "./moves.js";

/** @import { App, View } from "./views/view.d.ts" */

/** Whether an event is meant for a control that takes text or keys itself. @param {Event} event */
const isTyped = ({ target }) =>
  target instanceof Element &&
  target.closest("dialog, textarea, select, input:not([type=checkbox])");

/** @type {(app: App, view: () => View) => void} */
export function listen(app, view) {
  addEventListener("keydown", (event) => {
    if (isTyped(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const way = view().canStep && ways(app.game).find(({ key }) => key === event.key);
    if (way) attempt(() => app.game.go(way.to));
    else if (/^[1-9]$/.test(event.key)) attempt(() => view().press(Number(event.key) - 1));
    else return;
    event.preventDefault();
  });
  addEventListener("paste", (event) => {
    if (!isTyped(event)) importFrom(app, event.clipboardData);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    importFrom(app, event.dataTransfer);
  });
}
