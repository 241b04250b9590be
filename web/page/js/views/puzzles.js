/** Puzzles, with a score that the browser keeps. */

import { ask, seed } from "../api.js";
import { button, card, h, live, menu, pause, row, say } from "../dom.js";
import * as overlays from "../overlays.js";
import { puzzleScore as progress } from "../progress.js";
import { numbers } from "../sizes.js";
import { kept } from "../storage.js";
import { nameOf, t } from "../words.js";

/** @import { Puzzle } from "../../../engine/api.d.ts" */
/** @import { App, View, Wish } from "./view.d.ts" */

const REPLY_TIME = 600;
const SEARCH_TIME = 10_000;

/** The puzzle of this tab, and the positions of those that it has counted. */
const own = kept(
  "puzzle",
  { puzzle: /** @type {Puzzle | null} */ (null), counted: /** @type {string[]} */ ([]) },
  "sessionStorage",
);

/** @param {boolean} isRight */
function count(isRight) {
  if (!own.puzzle || own.counted.includes(own.puzzle.pos)) return;
  own.counted = [...own.counted, own.puzzle.pos];
  progress.isCounted ||= progress.puzzle?.pos === own.puzzle?.pos;
  progress.tried += 1;
  progress.solved += Number(isRight);
  progress.streak = isRight ? progress.streak + 1 : 0;
}

/** @param {Puzzle} puzzle */
function takeUp(puzzle) {
  const isCounted = progress.isCounted && progress.puzzle?.pos === puzzle.pos;
  Object.assign(progress, { puzzle, isCounted });
  own.puzzle = puzzle;
  if (isCounted) own.counted = [...own.counted, puzzle.pos];
}

/** @type {(app: App, wish: Wish) => View} */
export function puzzles(app, wish) {
  const { game, board } = app;
  const [task, said, score] = [h("p"), live(), h("p")];
  let work = new AbortController().signal;
  /** The position that a link asks for. */
  let linked = wish.puzzle === own.puzzle?.pos ? undefined : wish.puzzle;
  const isPosed = () => own.puzzle?.pos === game.board.pos;
  const isSolversTurn = () => game.board.mover === own.puzzle?.mover;
  if (linked) own.puzzle = null;
  else if (!own.puzzle && progress.puzzle && !progress.isCounted) takeUp(progress.puzzle);

  function drawScore() {
    const { solved, tried, streak } = progress;
    say(score, t("Solved {solved} of {tried}, and {streak} in a row.", { solved, tried, streak }));
  }

  function next() {
    [own.puzzle, linked] = [null, undefined];
    app.refresh();
  }

  /** @param {string} move */
  async function answer(move) {
    const isRight = move === own.puzzle?.solution;
    count(isRight);
    drawScore();
    const { text } = await ask("explain", { ...game.place, move }, work);
    say(said, `${isRight ? t("Right!") : t("Not that one.")} ${text}`);
    if (isRight) await game.play(move, "replace", isPosed);
  }

  async function reveal() {
    if (!own.puzzle) return;
    const { pos, size, connect, solution } = own.puzzle;
    count(false);
    await game.load({ pos, size, connect }, "replace");
    const explanation = await ask("explain", game.place, work);
    say(said, `${t("The move is {solution}.", { solution })} ${explanation.text}`);
    board.mark(overlays.reason(explanation));
  }

  /** @param {Puzzle} puzzle */
  function taskOf({ mover, goal, grade }) {
    const player = nameOf(mover);
    if (game.board.result) return t("The game is over.");
    if (!isPosed()) return t("Play it out as {player}, or take the next puzzle.", { player });
    return goal === "win"
      ? t("{player} to move. Only one move wins. Grade {grade}.", { player, grade })
      : t("{player} to move. Only one move saves the game. Grade {grade}.", { player, grade });
  }

  const grades = menu(t("Least grade"), numbers(3, 9), progress.grade, (grade) => {
    progress.grade = Number(grade);
    next();
  });
  const buttons = row(
    button(t("Solution"), reveal),
    button(t("Next puzzle"), next, { class: "main" }),
  );
  const about = h(
    "p",
    { class: "faint" },
    t("A puzzle's grade is the lowest level that always finds its move."),
  );

  return {
    panel: [card(t("Puzzle"), buttons, task, said), card(t("Progress"), score, grades, about)],
    address() {
      const puzzle = linked ?? own.puzzle?.pos;
      return /** @type {Record<string, string>} */ (puzzle ? { puzzle } : {});
    },
    press(column) {
      if (!game.board.legal[column] || !own.puzzle) return;
      if (isPosed()) return answer(String(column + 1));
      say(said, "");
      return game.play(String(column + 1), "replace", isSolversTurn);
    },
    async show(signal) {
      work = signal;
      drawScore();
      if (!own.puzzle) {
        say(task, t("Looking for a puzzle…"), true);
        say(said, "");
        const request = linked
          ? { ...game.place, pos: linked }
          : { seed: seed(), grade: progress.grade };
        takeUp(await ask("puzzle", { ...request, time: SEARCH_TIME }, signal));
        linked = undefined;
      }
      const puzzle = /** @type {Puzzle} */ (own.puzzle);
      const { pos, size, connect } = puzzle;
      if (
        !game.line.slice(0, game.line.indexOf(game.current) + 1).some((step) => step.pos === pos) ||
        game.board.size !== size
      )
        return game.load({ pos, size, connect }, "replace");
      say(task, taskOf(puzzle));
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
