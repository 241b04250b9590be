/** Keys, pastes and drops, anywhere on the page. */

import { attempt } from "./dom.js";
import { importFrom } from "./import.js";

/** @import { View, Visitor } from "./views/view.d.ts" */

const TEXTS = "dialog, textarea, input:not([type=checkbox], [type=range])";

/** @type {(event: Event, selector: string) => boolean} */
const isIn = ({ target }, selector) =>
  target instanceof Element && target.closest(selector) !== null;

/** @type {(visitor: Visitor, view: () => View | undefined) => void} */
export function listen(visitor, view) {
  addEventListener("keydown", (event) => {
    if (isIn(event, TEXTS) || event.ctrlKey || event.metaKey || event.altKey) return;
    // A menu or a slider keeps its arrow keys, but a digit is always a move.
    const action = !isIn(event, "select, [type=range]") && view()?.keys?.[event.key];
    if (action) attempt(action);
    else if (/^[1-9]$/.test(event.key)) attempt(() => view()?.press(Number(event.key) - 1));
    else return;
    event.preventDefault();
  });
  addEventListener("paste", (event) => {
    if (!isIn(event, TEXTS)) importFrom(visitor, event.clipboardData);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    importFrom(visitor, event.dataTransfer);
  });
}
