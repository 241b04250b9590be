/** The line over the board. */

import { byId } from "./dom.js";
import { nameOf, t } from "./words.js";

/** @import { Board } from "../../engine/api.d.ts" */

/** Says what was played on the board that is shown, and how it stands. @param {Board} board */
export function showStatus({ result, mover, steps }) {
  const last = steps.at(-1);
  const played = last
    ? t("{player} played {move}.", { player: nameOf(last.player), move: last.move })
    : "";
  const state =
    result === "draw"
      ? t("It is a draw.")
      : result
        ? t("{player} wins.", { player: nameOf(result) })
        : t("{player} to move.", { player: nameOf(mover) });
  byId("status").textContent = `${played} ${state}`.trim();
}
