/** A bar of each side's chances. */

import { h } from "./dom.js";
import { nameOf, percent, t, word } from "./words.js";

/** @import { Chances, Player } from "../../engine/api.d.ts" */

/** The chances of `player` as those of red, a draw and yellow, in hundredths. @type {(chances: Chances, player: Player) => number[]} */
export const byColour = ({ win, draw, loss }, player) =>
  (player === "red" ? [win, draw, loss] : [loss, draw, win]).map((share) => share / 10);

/** A result, by its sign for red. @param {number} forRed */
export const result = (forRed) =>
  forRed
    ? word("{player} wins", { player: nameOf(forRed > 0 ? "red" : "yellow") })
    : word("a draw");

/** @type {(shares: number[]) => string} */
export function inWords(shares) {
  if (shares.includes(100))
    return t("Proven: {result}", { result: result(1 - shares.indexOf(100)) });
  const names = [nameOf("red"), word("draw"), nameOf("yellow")];
  const each = shares.map(
    (share, index) => `${names[index]} ${percent(Math.min(share, 99) / 100)}`,
  );
  return t("Estimate: {shares}", { shares: each.join(", ") });
}

/** @type {(shares: number[]) => HTMLElement[]} */
export function bar(shares) {
  const parts = ["red", "", "yellow"].map((colour, index) => {
    const part = h("i", { class: colour });
    part.style.flexGrow = String(shares[index]);
    return part;
  });
  return [h("div", { class: "chances" }, ...parts), h("p", { class: "faint" }, inWords(shares))];
}
