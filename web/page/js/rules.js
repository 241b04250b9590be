/** The card that says what the digits of a plan mean. It comes last in a panel, so that it can grow and move nothing. */

import { card, fill, h } from "./dom.js";

/** @import { Plan } from "../../engine/api.d.ts" */

export function rulesCard() {
  const element = card("");
  /** Shows the rules of `plan`. Without a plan, the card is hidden. @param {Plan | null} [plan] */
  function show(plan) {
    element.hidden = !plan;
    fill(
      element,
      ...(plan?.sentences ?? []).map((sentence) => h("p", { class: "rule" }, sentence)),
    );
  }
  show();
  return { element, show };
}
