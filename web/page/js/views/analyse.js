/** Each column's result, the reason for it, and the moves with their variations. */

import { ask } from "../backend.js";
import { bar, byColour } from "../chances.js";
import { capital, card, checkbox, fill, h } from "../dom.js";
import { moveList } from "../moves.js";
import * as overlays from "../overlays.js";
import { kept } from "../storage.js";
import { reviewer } from "./review.js";

/** @import { Analysis, Explanation } from "../../../engine/api.d.ts" */
/** @import { App, View } from "./view.d.ts" */

/** The milliseconds of each try at a position that is hard. Each goes on from the one before. */
const TIMES = [300, 600, 1200, 2500, 5000, 9000, 9000, 10_000];

const settings = kept("analyse", { threats: true, reason: false });

/** @type {(app: App, wish?: string) => View} */
export function analyse(app, wish) {
  const { game, board } = app;
  const moves = moveList(game);
  const review = reviewer(app, moves.draw);
  const said = h("p", { "aria-live": "polite" });
  const chances = h("div", { class: "outlook" });
  /** @type {{analysis?: Analysis, explanation?: Explanation}} */
  let found = {};

  function draw() {
    const { analysis, explanation } = found;
    const reason = settings.reason && explanation?.reason && overlays.reason(explanation);
    const threats = settings.threats && !review.isAsking() ? overlays.threats(game.board) : [];
    fill(chances, ...(analysis?.chances ? bar(byColour(analysis.chances, game.board.mover)) : []));
    board.mark({ heads: analysis && overlays.results(analysis), marks: reason || threats });
  }

  /** @type {(label: string, name: keyof typeof settings) => HTMLElement} */
  const toggle = (label, name) =>
    checkbox(label, settings[name], (isOn) => ((settings[name] = isOn), draw()));
  const toggles = h(
    "div",
    { class: "row" },
    toggle("Threats", "threats"),
    toggle("Draw the reason", "reason"),
  );

  /** @param {AbortSignal} signal */
  async function search(signal) {
    said.textContent = "Solving…";
    for (const time of TIMES) {
      const analysis = (found.analysis = await ask("analyse", { ...game.place, time }, signal));
      draw();
      // The reason needs only the best move, which may be known long before the others.
      if (analysis.score !== null || time === TIMES.at(-1))
        found.explanation ??= await ask("explain", game.place, signal);
      const known = analysis.text ? `${capital(game.board.mover)} ${analysis.text}. ` : "";
      const open = "Still solving. A number after ≈ is only an estimate: higher is better.";
      said.textContent = `${found.explanation?.text ?? known} ${analysis.solved ? "" : open}`;
      draw();
      if (analysis.solved) break;
    }
  }

  return {
    panel: [card("Why", chances, said, toggles), card("Moves", ...moves.element), review.element],
    canStep: true,
    press: (column) => (review.isAsking() ? review.answer : game.play)(String(column + 1)),
    async show(signal) {
      found = {};
      review.draw();
      draw();
      if (wish) {
        wish = undefined;
        review.start();
      }
      if (review.isAsking())
        said.textContent = "The results are hidden while you look for a better move.";
      else if (game.board.result)
        said.textContent = "The game is over. Step back to see where it turned.";
      else await search(signal);
    },
  };
}
