/** Each column's result, the reason for it, and the moves with their variations. */

import { ask } from "../api.js";
import { bar, byColour } from "../chances.js";
import { box, button, card, checkbox, enable, fill, h, live, row, say } from "../dom.js";
import { moveList, stepButtons, stepKeys } from "../moves.js";
import { listing, opened } from "../opened.js";
import * as overlays from "../overlays.js";
import { pastGames, usualName } from "../past.js";
import { settings } from "../settings.js";
import { sizeMenus } from "../sizes.js";
import { capital, nameOf, t } from "../words.js";
import { reviewer } from "./review.js";

/** @import { Analysis, Explanation } from "../../../engine/api.d.ts" */
/** @import { App, View, Wish } from "./view.d.ts" */

/** The milliseconds of each try at a position that is hard. Each goes on from the one before. */
const TIMES = [300, 600, 1200, 2500, 5000, 9000, 9000, 10_000];

/** The record's name, and its board. Another board begins another record. @type {(app: App, onNamed: () => void) => HTMLElement} */
function about({ game, open }, onNamed) {
  const name = h("input", {
    value: game.record.name ?? "",
    placeholder: usualName(game.record),
    maxlength: 80,
  });
  name.onchange = () => (game.change(() => ({ name: name.value.trim(), isKept: true })), onNamed());
  return card(
    t("Board"),
    sizeMenus(game.record, (place) => open("analyse", { place })),
    h("label", {}, t("Name"), name),
  );
}

/** @type {(app: App, wish: Wish) => View} */
export function analyse(app, wish) {
  const { game, board } = app;
  const [moves, past] = [moveList(game), pastGames(app)];
  const review = reviewer(app, moves.draw);
  const [said, details, progress] = [live(), h("p", { class: "faint" }), live("faint")];
  const chances = h("div", { class: "outlook" });
  /** @type {{analysis?: Analysis, explanation?: Explanation}} */
  let found = {};

  function draw() {
    const { analysis, explanation } = found;
    // The sentences of a plan speak of its digits, so those are always drawn.
    const digits = overlays.digits(explanation?.plan, game.board);
    const reason =
      settings.analyse.reason &&
      !explanation?.plan &&
      explanation?.reason &&
      overlays.reason(explanation);
    const threats =
      settings.analyse.threats && !review.isAsking() ? overlays.threats(game.board) : [];
    const marks = [...threats.filter((mark) => !("text" in mark && digits.length)), ...digits];
    fill(chances, ...(analysis?.chances ? bar(byColour(analysis.chances, game.board.mover)) : []));
    say(details, explanation?.details ?? "");
    board.mark({ heads: analysis && overlays.results(analysis), ...(reason || { marks }) });
  }

  /** @type {(label: string, name: keyof typeof settings.analyse) => HTMLElement} */
  const toggle = (label, name) =>
    checkbox(label, settings.analyse[name], (isOn) => ((settings.analyse[name] = isOn), draw()));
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

  const playOn = button(t("Play from here"), () => {
    const { id, isBoxed } = game.record;
    game.change(() => ({ isKept: true }));
    return app.open("play", {
      place: game.place,
      about: { study: id, isBoxed, side: game.board.mover },
    });
  });
  const practising = button(t("Practise this"), () => app.open("practice", { place: game.place }));
  return {
    panel: [
      stepButtons(game),
      review.element,
      card("", box(t("Why"), "tall", chances, said, details, progress), toggles, overlays.legend()),
      card(t("Moves"), moves.element, row(playOn, practising)),
      opened.sources.length > 0 && card(t("Opened games"), ...listing(app, game.record.id)),
      about(app, past.draw),
      past.element,
    ],
    keys: stepKeys(game),
    canCatchUp: true,
    leave: review.cancel,
    press: (column) => (review.isAsking() ? review.answer(column) : game.vary(String(column + 1))),
    async show(signal) {
      found = {};
      for (const own of [playOn, practising]) enable(own, !game.board.result);
      say(progress, "");
      review.draw();
      past.draw();
      draw();
      if (wish.review) review.want();
      wish = {};
      if (review.isAsking())
        say(said, t("The results are hidden while you look for a better move."));
      else if (!game.board.result) await search(signal);
      else {
        board.end(game.board.result);
        say(said, t("The game is over. Step back to see where it turned."));
      }
    },
  };
}
