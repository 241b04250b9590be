/** A game against the computer, or between two people. */

import { ask, seed } from "../api.js";
import { box, button, card, enable, fill, h, live, menu, pause, row, say } from "../dom.js";
import { levelName, LEVELS } from "../levels.js";
import * as overlays from "../overlays.js";
import { pastGames } from "../past.js";
import * as records from "../records.js";
import { settings } from "../settings.js";
import { sizeMenus, startOf } from "../sizes.js";
import { sound } from "../sound.js";
import { capital, nameOf, other, t } from "../words.js";

/** @import { Board, Place, Player, Result } from "../../../engine/api.d.ts" */
/** @import { GameRecord } from "../records.js" */
/** @import { App, View } from "./view.d.ts" */

/** The least and the most milliseconds that the computer takes. */
const [LEAST_TIME, MOST_TIME] = [450, 1500];
/** @type {Player[]} */
const COLOURS = ["red", "yellow"];

/** Who plays whom, with the games that each has won in this series. @param {GameRecord} record */
function scoreboard({ level, side, series }) {
  const results = records
    .all()
    .filter((game) => series && game.series === series)
    .map((game) => game.result);
  const count = (/** @type {Result} */ own) => results.filter((result) => result === own).length;
  const name = (/** @type {Player} */ colour) =>
    !level
      ? capital(nameOf(colour))
      : colour === side
        ? t("You")
        : t("Computer: {level}", { level: levelName(level) });
  const seat = (/** @type {Player} */ colour) =>
    h(
      "p",
      {},
      h("i", { class: `chip ${colour}`, role: "img", "aria-label": nameOf(colour) }),
      name(colour),
      h("b", {}, String(count(colour))),
    );
  return [
    ...COLOURS.map(seat),
    count("draw") > 0 && h("p", { class: "faint" }, t("Draws: {count}", { count: count("draw") })),
  ];
}

/** The settings. A change begins another record, so the game that was on the board stays as it is. @param {App} app */
function choices({ game, open }) {
  const { level = 0, side = "red", first, isBoxed } = game.record;
  /** @type {(place: Partial<Place>, about?: Partial<GameRecord>) => Promise<unknown>} */
  const begin = (place, about) =>
    open("play", { place: { first, ...place }, about: { level, side, ...about } });
  /** Other players take over where the game stands. @param {Partial<typeof settings.play>} change */
  function seat(change) {
    Object.assign(settings.play, change);
    const { result, opening, study, moved } = game.record;
    if (result || (!moved && !opening)) return begin(startOf(game.record), change);
    return begin(game.place, {
      isBoxed,
      study,
      ...change,
      ...(level && change.level && { opening }),
    });
  }
  /** @type {[Player, string][]} */
  const colours = COLOURS.map((colour) => [colour, capital(nameOf(colour))]);
  return card(
    t("Settings"),
    menu(t("Opponent"), [...LEVELS, [0, t("Two players")]], level, (own) =>
      seat({ level: Number(own) }),
    ),
    h(
      "div",
      { class: "fields two" },
      menu(t("You play"), colours, side, (own) => seat({ side: /** @type {Player} */ (own) })),
      menu(t("Who begins"), colours, first, (own) =>
        begin({ ...startOf(game.record), first: /** @type {Player} */ (own) }),
      ),
    ),
    sizeMenus(game.record, begin),
  );
}

/** @type {(app: App) => View} */
export function play(app) {
  const { game, board, open } = app;
  const { id, level, side, first, series } = game.record;
  const isOwn = (/** @type {Player | undefined} */ player) =>
    Boolean(player) && (!level || player === side);
  /** Another tab may have moved in this game a moment ago. */
  const isCurrent = () => game.record.played === game.board.pos;
  /** @type {(byPerson: boolean) => (board: Board) => Partial<GameRecord>} */
  const standing =
    (byPerson) =>
    ({ pos, result, steps }) => ({
      played: pos,
      result: result ?? undefined,
      opening: Math.min(game.record.opening, steps.length),
      ...(byPerson && { isKept: true, moved: Date.now() }),
    });
  const [said, seats, moves, past] = [
    live(),
    h("div", { class: "seats" }),
    box(t("Moves"), "moves played"),
    pastGames(app),
  ];
  let work = new AbortController().signal;
  let isUnderWay = false;

  async function hint() {
    const signal = work;
    say(said, t("Looking…"), true);
    const { move, text } = await ask("move", { ...game.place, time: MOST_TIME }, signal);
    say(said, t("Hint: column {move} {text}.", { move, text }));
    board.mark({ heads: overlays.hint(move, game.board) });
  }

  const takeBack = () =>
    game.go(({ pos }) => game.lineTo(pos).findLast(({ player }) => isOwn(player))?.parent, {
      isWanted: isCurrent,
      edit: standing(true),
    });
  /** @type {(place: Partial<Place>, about?: Partial<GameRecord>) => Promise<unknown>} */
  const again = (place, about) =>
    open("play", {
      place: { ...startOf(game.record), ...place },
      about: { level, side, ...about },
    });

  /** @param {Result} result */
  function showEnd(result) {
    const style = board.end(result, level ? side : undefined);
    say(said, t("The game is over."));
    if (isUnderWay) sound(style);
  }

  const [hinting, undoing] = [button(t("Hint"), hint), button(t("Take back"), takeBack)];
  const beginning = button(t("New game"), () => again({ first }));
  const rematch = button(t("Rematch"), () => again({ first: other(first) }, { series }), {
    class: "main",
  });
  const reviewing = button(t("Review the game"), () => open("analyse", { id, review: true }));
  const left = records.all().find((own) => own.moved && own.id !== id);
  const resuming =
    left &&
    !left.result &&
    button(t("Back to your last game"), () => open("play", { id: left.id }));
  const [buttons, more] = [row(), row()];

  return {
    panel: [
      card("", buttons, h("div", { class: "steady" }, said, more), seats, moves),
      choices(app),
      past.element,
    ],
    canCatchUp: true,
    address: () => ({}),
    shared: () => ({ place: game.place }),
    press: (column) =>
      game.play(String(column + 1), {
        isWanted: () => isOwn(game.board.mover) && isCurrent(),
        edit: standing(true),
      }),
    async show(signal) {
      const { result, steps, connect, mover } = game.board;
      work = signal;
      if (!isCurrent()) return open("play", { id, entry: "replace" });
      fill(buttons, ...(result ? [rematch, reviewing, undoing] : [hinting, undoing, beginning]));
      const isFresh = !game.record.isKept && !result;
      fill(more, result ? beginning : isFresh && resuming);
      fill(seats, ...scoreboard(game.record));
      fill(
        moves,
        ...steps.flatMap(({ ply, move }) => [
          h("span", {}, h("small", { class: "faint" }, `${ply}.`), move),
          " ",
        ]),
      );
      moves.scrollTop = moves.scrollHeight;
      past.draw();
      enable(hinting, isOwn(mover));
      enable(
        undoing,
        steps.some(({ player }) => isOwn(player)),
      );
      if (result) showEnd(result);
      isUnderWay = !result;
      if (result) return;
      if (isOwn(mover))
        return say(
          said,
          steps.length > 1
            ? t("Your move.")
            : t("Choose a column. {connect} in a row wins.", { connect }),
        );
      say(said, t("The computer is thinking…"), true);
      const request = { ...game.place, level, seed: seed(), time: MOST_TIME };
      const [{ move }] = await Promise.all([
        ask("move", request, signal),
        pause(LEAST_TIME, signal),
      ]);
      await game.play(move, {
        isWanted: () => !signal.aborted && isCurrent(),
        edit: standing(false),
      });
    },
  };
}
