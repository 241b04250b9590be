/** The result after each move of a review, as bars. */

import { byColour, inWords, result } from "../chances.js";
import { button, h } from "../dom.js";
import { VERDICTS } from "../verdicts.js";
import { t } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { Point } from "./review.js" */

/** @type {(game: Game, points: Point[]) => HTMLElement} */
export function graph(game, points) {
  const most = Math.max(
    1,
    ...points.map(({ judged }) => ("after" in judged ? Math.abs(judged.after) : 0)),
  );

  /** Red's lead from -1 to 1, and the same in words. @type {(judged: Point["judged"]) => [number, string]} */
  function lead(judged) {
    if ("chances" in judged) {
      const shares = byColour(judged.chances, judged.player);
      return [(shares[0] - shares[2]) / 100, inWords(shares)];
    }
    const forRed = judged.player === "red" ? judged.after : -judged.after;
    return [
      Math.sign(forRed) * Math.sqrt(Math.abs(forRed) / most),
      `${VERDICTS[judged.verdict].name}, ${result(forRed)}`,
    ];
  }

  const bar = (/** @type {Point} */ { step, judged }) => {
    const [share, words] = lead(judged);
    const side = share > 0 ? "red" : share < 0 ? "yellow down" : "";
    const height = h("i", { class: `${side} ${"chances" in judged ? "estimated" : ""}` });
    height.style.setProperty("--share", String(Math.abs(share)));
    const title = `${t("Move {ply}", { ply: judged.ply })}. ${words}`;
    const attributes = {
      title,
      "aria-label": title,
      "aria-current": step === game.current,
      "data-key": step.pos,
    };
    return button(height, () => game.go(() => step), attributes);
  };
  return h(
    "div",
    { class: "graph", role: "group", "aria-label": t("The result after each move") },
    ...points.map(bar),
  );
}
