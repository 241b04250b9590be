/** A game against the computer, or between two people. */

import { ask } from "../backend.js";
import { button, card, fill, h, menu, pause } from "../dom.js";
import { sizeMenus } from "../sizes.js";
import { kept } from "../storage.js";

/** @import { App, View } from "./view.d.ts" */

/** The least and the most milliseconds that the computer takes. */
const [LEAST_TIME, MOST_TIME] = [450, 1500];
/** @type {Record<number, string>} */
const LEVELS = { 1: "a beginner", 4: "Min-Max", 7: "strong", 10: "the best" };

/** Level 0 is another person. */
const settings = kept("play", { level: 4, side: "red" });

export const seed = () => Math.floor(Math.random() * 2 ** 32);

/** @type {(app: App) => View} */
export function play(app) {
  const { game, board } = app;
  const isPersons = () => !settings.level || game.board.mover === settings.side;
  const restart = () => game.load({ ...game.place, pos: "" });
  const said = h("p", { "aria-live": "polite" });
  const sizes = h("div", { class: "fields three" });
  let work = new AbortController().signal;

  async function hint() {
    const signal = work;
    said.textContent = "Looking…";
    const { move, text } = await ask("move", { ...game.place, time: MOST_TIME }, signal);
    said.textContent = `Hint: column ${move} ${text}.`;
    const head = { words: "hint", number: "↓", style: "win best" };
    board.mark({
      heads: game.board.legal.map((_, column) => (String(column + 1) === move ? head : null)),
    });
  }

  async function takeBack() {
    const steps = game.line.slice(0, game.line.indexOf(game.current) + 1);
    const own = steps.findLast(
      ({ player }) => player && (!settings.level || player === settings.side),
    );
    await game.go(() => own?.parent);
    if (own) game.cut();
  }

  const [hinting, undoing] = [button("Hint", hint), button("Take back", takeBack)];
  const reviewing = button("Review the game", () => app.open("analyse", { wish: "review" }), {
    class: "main",
  });
  /** @type {[number, string][]} */
  const levels = Array.from({ length: 10 }, (_, index) => index + 1).map((level) => [
    level,
    `Level ${level}${LEVELS[level] ? `: ${LEVELS[level]}` : ""}`,
  ]);
  const opponent = menu("Opponent", [...levels, [0, "Two players"]], settings.level, (level) => {
    settings.level = Number(level);
    app.refresh();
  });
  const side = menu(
    "You play",
    [
      ["red", "Red, first"],
      ["yellow", "Yellow, second"],
    ],
    settings.side,
    (colour) => {
      settings.side = colour;
      app.refresh();
    },
  );

  return {
    panel: [
      card(
        "Your game",
        said,
        reviewing,
        h("div", { class: "row even" }, hinting, undoing, button("New game", restart)),
      ),
      card("Settings", h("div", { class: "fields" }, opponent, side), sizes),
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
      undoing.disabled = !steps.some(({ player }) => !settings.level || player === settings.side);
      if (result) {
        const verdict =
          result === settings.side ? "You have won. Well played!" : "The computer has won.";
        said.textContent = settings.level && result !== "draw" ? verdict : "The game is over.";
      } else if (isPersons()) {
        said.textContent =
          steps.length > 1 ? "Your move." : `Choose a column. ${connect} in a row wins.`;
      } else {
        said.textContent = "The computer is thinking…";
        const request = { ...game.place, level: settings.level, seed: seed(), time: MOST_TIME };
        const [{ move }] = await Promise.all([
          ask("move", request, signal),
          pause(LEAST_TIME, signal),
        ]);
        await game.play(move, "replace", () => !signal.aborted);
      }
    },
  };
}
