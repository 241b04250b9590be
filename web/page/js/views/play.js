/** A game against the computer, or between two people. */

import { ask, seed } from "../api.js";
import { button, card, fill, h, live, menu, pause, row, say } from "../dom.js";
import { keyOf, logbook } from "../progress.js";
import { sizeMenus } from "../sizes.js";
import { kept } from "../storage.js";
import { t, word } from "../words.js";

/** @import { Player } from "../../../engine/api.d.ts" */
/** @import { App, View } from "./view.d.ts" */

/** The least and the most milliseconds that the computer takes. */
const [LEAST_TIME, MOST_TIME] = [450, 1500];
/** @type {Record<number, string>} */
const LEVELS = { 1: word("a beginner"), 4: "Min-Max", 7: word("strong"), 10: word("the best") };

/** Level 0 is another person. */
const stored = kept("play", { level: 4, side: /** @type {Player} */ ("red") });

/** @type {(app: App) => View} */
export function play(app) {
  const { game, board } = app;
  // Another tab's choice must not change this game.
  const settings = { level: stored.level, side: stored.side };
  const isOwn = (/** @type {Player | undefined} */ player) =>
    player && (!settings.level || player === settings.side);
  const isPersons = () => Boolean(isOwn(game.board.mover));
  const restart = () => game.load({ ...game.place, pos: "", first: "red" });
  const said = live();
  const sizes = h("div", { class: "fields three" });
  let work = new AbortController().signal;
  let isPlaying = false;

  async function hint() {
    const signal = work;
    say(said, t("Looking…"), true);
    const { move, text } = await ask("move", { ...game.place, time: MOST_TIME }, signal);
    say(said, t("Hint: column {move} {text}.", { move, text }));
    const head = { words: word("hint"), number: "↓", style: "win best" };
    board.mark({
      heads: game.board.legal.map((_, column) => (String(column + 1) === move ? head : null)),
    });
  }

  async function takeBack() {
    const own = game.line
      .slice(0, game.line.indexOf(game.current) + 1)
      .findLast(({ player }) => isOwn(player));
    await game.go(() => own?.parent);
    if (own) game.cut();
  }

  /** How the game ended for the person. One that has just ended is kept for the coach, with the side that they had. */
  function ending() {
    const { pos, size, connect, result } = game.board;
    const entry = { pos, size, connect, side: settings.side, opening: game.given, time: game.id };
    if (isPlaying && settings.level)
      logbook.games = [...logbook.games.filter(({ time }) => time !== game.id), entry];
    const known = logbook.games.findLast((own) => keyOf(own) === keyOf(entry));
    if (!known || result === "draw" || (isPlaying && !settings.level))
      return t("The game is over.");
    return result === known.side ? t("You have won. Well played!") : t("The computer has won.");
  }

  /** @param {Partial<typeof settings>} change */
  function set(change) {
    const isSameSeat = settings.level && !change.side;
    Object.assign(stored, Object.assign(settings, change));
    if (isSameSeat) app.refresh();
    else game.handOver();
  }

  const [hinting, undoing] = [button(t("Hint"), hint), button(t("Take back"), takeBack)];
  const reviewing = button(
    t("Review the game"),
    () => app.open("analyse", { place: game.place, review: true }),
    { class: "main" },
  );
  /** @type {[number, string][]} */
  const levels = Array.from({ length: 10 }, (_, index) => index + 1).map((level) => [
    level,
    `${t("Level {level}", { level })}${LEVELS[level] ? ` (${LEVELS[level]})` : ""}`,
  ]);
  const opponent = menu(
    t("Opponent"),
    [...levels, [0, t("Two players")]],
    settings.level,
    (level) => set({ level: Number(level) }),
  );
  /** @type {[Player, string][]} */
  const sides =
    game.first === "red"
      ? [
          ["red", t("Red, first")],
          ["yellow", t("Yellow, second")],
        ]
      : [
          ["red", t("First")],
          ["yellow", t("Second")],
        ];
  const side = menu(t("You play"), sides, settings.side, (own) =>
    set({ side: /** @type {Player} */ (own) }),
  );

  return {
    panel: [
      card(t("Your game"), row(hinting, undoing, button(t("New game"), restart)), said, reviewing),
      card(t("Settings"), h("div", { class: "fields" }, opponent, side), sizes),
    ],
    press: (column) => game.play(String(column + 1), "push", isPersons),
    async show(signal) {
      const { result, steps, connect } = game.board;
      work = signal;
      const drawSizes = () =>
        fill(sizes, ...sizeMenus(game.board, (place) => game.load(place).finally(drawSizes)));
      drawSizes();
      reviewing.hidden = !result || !steps.length;
      hinting.disabled = Boolean(result) || !isPersons();
      undoing.disabled = !steps.some(({ player }) => isOwn(player));
      if (result) say(said, ending());
      isPlaying = !result;
      if (result) return;
      if (isPersons())
        return say(
          said,
          steps.length > 1
            ? t("Your move.")
            : t("Choose a column. {connect} in a row wins.", { connect }),
        );
      say(said, t("The computer is thinking…"), true);
      const request = { ...game.place, level: settings.level, seed: seed(), time: MOST_TIME };
      const [{ move }] = await Promise.all([
        ask("move", request, signal),
        pause(LEAST_TIME, signal),
      ]);
      await game.play(move, "replace", () => !signal.aborted);
    },
  };
}
