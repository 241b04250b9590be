/** Each column's result, the reason for it, and the moves with their variations. */

import { ask } from "../api.js";
import { bar, byColour } from "../chances.js";
import { button, card, checkbox, fill, h, live, say } from "../dom.js";
import { moveList, stepButtons } from "../moves.js";
import { listing, opened } from "../opened.js";
import * as overlays from "../overlays.js";
import { kept } from "../storage.js";
import { capital, nameOf, t } from "../words.js";
import { reviewer } from "./review.js";

/** @import { Analysis, Explanation } from "../../../engine/api.d.ts" */
/** @import { App, View, Wish } from "./view.d.ts" */

/** The milliseconds of each try at a position that is hard. Each goes on from the one before. */
const TIMES = [300, 600, 1200, 2500, 5000, 9000, 9000, 10_000];

const settings = kept("analyse", { threats: true, reason: false });

/** @type {(app: App, wish: Wish) => View} */
export function analyse(app, wish) {
  const { game, board } = app;
  const moves = moveList(game);
  const review = reviewer(app, moves.draw);
  const [said, details, progress] = [live(), h("p", { class: "faint" }), live("faint")];
  const chances = h("div", { class: "outlook" });
  /** @type {{analysis?: Analysis, explanation?: Explanation}} */
  let found = {};

  function draw() {
    const { analysis, explanation } = found;
    const reason = settings.reason && explanation?.reason && overlays.reason(explanation);
    const marks = settings.threats && !review.isAsking() ? overlays.threats(game.board) : [];
    fill(chances, ...(analysis?.chances ? bar(byColour(analysis.chances, game.board.mover)) : []));
    say(details, explanation?.details ?? "");
    board.mark({ heads: analysis && overlays.results(analysis), ...(reason || { marks }) });
  }

  /** @type {(label: string, name: keyof typeof settings) => HTMLElement} */
  const toggle = (label, name) =>
    checkbox(label, settings[name], (isOn) => ((settings[name] = isOn), draw()));
  const toggles = h(
    "div",
    { class: "row" },
    toggle(t("Threats"), "threats"),
    toggle(t("Draw the reason"), "reason"),
  );

  /** @param {AbortSignal} signal */
  async function search(signal) {
    say(said, t("Solving…"), true);
    for (const time of TIMES) {
      const analysis = (found.analysis = await ask("analyse", { ...game.place, time }, signal));
      const isLast = time === TIMES.at(-1);
      draw();
      // The reason needs only the best move, which may be known long before the others.
      if (analysis.score !== null || isLast)
        found.explanation ??= await ask("explain", game.place, signal);
      const known = analysis.text ? `${capital(nameOf(game.board.mover))} ${analysis.text}.` : "";
      say(said, found.explanation?.text ?? known);
      const state = isLast ? t("It is too hard to solve.") : t("Still solving.");
      const open = `${state} ${t("A number after ≈ is only an estimate: higher is better.")}`;
      say(progress, analysis.solved ? "" : open, !isLast);
      draw();
      if (analysis.solved) break;
    }
  }

  const playOn = button(t("Play from here"), () => app.open("play", { place: game.place }));
  return {
    panel: [
      stepButtons(game),
      card(t("Why"), chances, said, details, progress, toggles),
      card(t("Moves"), moves.element, playOn),
      review.element,
      ...(opened.sources.length ? [card(t("Opened games"), ...listing(app))] : []),
    ],
    canStep: true,
    leave: review.cancel,
    press: (column) => (review.isAsking() ? review.answer : game.play)(String(column + 1)),
    async show(signal) {
      found = {};
      playOn.disabled = Boolean(game.board.result);
      say(progress, "");
      review.draw();
      draw();
      if (wish.review) {
        wish = {};
        review.start();
      }
      if (review.isAsking())
        say(said, t("The results are hidden while you look for a better move."));
      else if (game.board.result)
        say(said, t("The game is over. Step back to see where it turned."));
      else await search(signal);
    },
  };
}
