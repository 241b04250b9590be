/** Puzzles, with a score that the browser keeps. */

import { ask } from "../backend.js";
import { button, capital, card, h, menu, pause } from "../dom.js";
import * as overlays from "../overlays.js";
import { numbers } from "../sizes.js";
import { kept } from "../storage.js";
import { seed } from "./play.js";

/** @import { Puzzle } from "../../../engine/api.d.ts" */
/** @import { App, View } from "./view.d.ts" */

const REPLY_TIME = 600;
const SEARCH_TIME = 10_000;

const progress = kept("puzzles", {
  grade: 3,
  solved: 0,
  tried: 0,
  streak: 0,
  /** @type {Puzzle | null} */
  puzzle: null,
  /** Whether the puzzle at hand has been counted. */
  isCounted: false,
});

/** @param {boolean} isRight */
function count(isRight) {
  if (progress.isCounted) return;
  progress.isCounted = true;
  progress.tried += 1;
  progress.solved += Number(isRight);
  progress.streak = isRight ? progress.streak + 1 : 0;
}

/** @type {(app: App) => View} */
export function puzzles(app) {
  const { game, board } = app;
  const task = h("p");
  const said = h("p", { "aria-live": "polite" });
  const score = h("p");
  let work = new AbortController().signal;
  const isPosed = () => progress.puzzle?.pos === game.board.pos;
  const isSolversTurn = () => game.board.mover === progress.puzzle?.mover;

  function drawScore() {
    score.textContent = `Solved ${progress.solved} of ${progress.tried}, and ${progress.streak} in a row.`;
  }

  async function next() {
    progress.puzzle = null;
    app.refresh();
  }

  /** @param {string} move */
  async function answer(move) {
    const signal = work;
    const isRight = move === progress.puzzle?.solution;
    count(isRight);
    drawScore();
    const { text } = await ask("explain", { ...game.place, move }, signal);
    if (isRight) await game.play(move, "replace");
    said.textContent = `${isRight ? "Right!" : "Not that one."} ${text}`;
  }

  async function reveal() {
    const puzzle = progress.puzzle;
    if (!puzzle) return;
    count(false);
    await game.load({ pos: puzzle.pos }, "replace");
    const explanation = await ask("explain", game.place, work);
    said.textContent = `The move is ${puzzle.solution}. ${explanation.text}`;
    board.mark({ marks: overlays.reason(explanation) });
  }

  const grades = menu("Least grade", numbers(3, 9), progress.grade, (grade) => {
    progress.grade = Number(grade);
    return next();
  });
  const buttons = h(
    "div",
    { class: "row even" },
    button("Solution", reveal),
    button("Next puzzle", next, { class: "main" }),
  );
  const about = h(
    "p",
    { class: "faint" },
    "A puzzle's grade is the lowest level that always finds its move.",
  );

  return {
    panel: [card("Puzzle", task, said, buttons), card("Progress", score, grades, about)],
    press(column) {
      if (!game.board.legal[column]) return;
      return isPosed()
        ? answer(String(column + 1))
        : game.play(String(column + 1), "replace", isSolversTurn);
    },
    async show(signal) {
      work = signal;
      drawScore();
      if (!progress.puzzle) {
        task.textContent = "Looking for a puzzle…";
        said.textContent = "";
        progress.puzzle = await ask(
          "puzzle",
          { seed: seed(), grade: progress.grade, time: SEARCH_TIME },
          signal,
        );
        progress.isCounted = false;
      }
      const { pos, size, mover, goal, grade } = progress.puzzle;
      if (!game.board.pos.startsWith(pos) || game.board.size !== size)
        return game.load({ pos }, "replace");
      task.textContent = `${capital(mover)} to move. Only one move ${goal === "win" ? "wins" : "saves the game"}. Grade ${grade}.`;
      if (!isSolversTurn() && !game.board.result) {
        const [{ move }] = await Promise.all([
          ask("move", game.place, signal),
          pause(REPLY_TIME, signal),
        ]);
        await game.play(move, "replace", () => !signal.aborted);
      }
    },
  };
}
