/** A bar of each side's chances. */

import { h } from "./dom.js";

/** @import { Chances, Player } from "../../engine/api.d.ts" */

/** The chances of `player` as those of red, a draw and yellow, in hundredths. @type {(chances: Chances, player: Player) => number[]} */
export const byColour = ({ win, draw, loss }, player) =>
  (player === "red" ? [win, draw, loss] : [loss, draw, win]).map((share) => share / 10);

/** @type {(shares: number[]) => string} */
export function inWords(shares) {
  const [red, draw, yellow] = shares.map(Math.round);
  const proven = ["red wins", "a draw", "yellow wins"][shares.indexOf(100)];
  return proven ? `Proven: ${proven}` : `Estimate: red ${red}%, draw ${draw}%, yellow ${yellow}%`;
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
