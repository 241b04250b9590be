/** Puzzles, with a score that the browser keeps. */

import { ask, seed } from "../api.js";
import { box, button, card, enable, h, live, menu, pause, row, say } from "../dom.js";
import { placeOf } from "../game.js";
import * as overlays from "../overlays.js";
import { answers, count, keyOf, puzzleScore, score } from "../progress.js";
import { rulesCard } from "../rules.js";
import { settings } from "../settings.js";
import { numbers } from "../sizes.js";
import { nameOf, t } from "../words.js";

/** @import { Puzzle } from "../../../engine/api.d.ts" */
/** @import { Entry } from "../game.js" */
/** @import { App, View } from "./view.d.ts" */

const REPLY_TIME = 600;
const SEARCH_TIME = 10_000;

/** @type {(app: App) => View} */
export function puzzles({ game, board, open, isShown }) {
  const { puzzle } = game.record;
  const [task, said, counts, rules] = [h("p"), live(), h("p"), rulesCard()];
  let work = new AbortController().signal;
  const isPosed = () => puzzle?.pos === game.board.pos;
  const isSolversTurn = () => game.board.mover === puzzle?.mover;

  function drawScore() {
    say(counts, t("Solved {solved} of {tried}, and {streak} in a row.", score()));
    enable(studying, puzzle && answers.get(keyOf(puzzle)));
  }

  /** @param {boolean} isRight */
  function note(isRight) {
    if (puzzle) count({ key: keyOf(puzzle), isRight, time: Date.now() });
    drawScore();
  }

  /** @type {(found: Puzzle, entry: Entry) => Promise<unknown>} */
  function pose(found, entry) {
    puzzleScore.puzzle = found;
    return open("puzzles", { place: placeOf(found), about: { puzzle: found }, entry });
  }

  /** @param {Entry} entry */
  async function next(entry) {
    say(task, t("Looking for a puzzle…"), true);
    say(said, "");
    await pose(
      await ask("puzzle", { seed: seed(), grade: settings.puzzles.grade, time: SEARCH_TIME }, work),
      entry,
    );
  }

  /** Takes up the puzzle of a link, or else one that was left without an answer, or else a new one. @param {AbortSignal} signal */
  async function begin(signal) {
    const left = puzzleScore.puzzle;
    if (game.board.pos)
      return pose(await ask("puzzle", { ...game.place, time: SEARCH_TIME }, signal), "replace");
    return left && !answers.get(keyOf(left)) ? pose(left, "replace") : next("replace");
  }

  /** @param {number} column */
  async function answer(column) {
    const [move, place] = [String(column + 1), game.place];
    const isRight = move === puzzle?.solution;
    note(isRight);
    board.judge(isRight, column);
    // A wrong move gets no reason, which would name the right one.
    if (!isRight) return say(said, t("Try another column."));
    await game.play(move, { isWanted: isPosed });
    const { text, plan } = await ask("explain", { ...place, move });
    game.change(() => ({ plan }));
    say(said, text);
    rules.show(plan);
    if (isShown()) board.mark({ marks: overlays.digits(plan, game.board) });
  }

  async function solve() {
    if (!puzzle) return;
    note(false);
    await game.go(() => game.line.find(({ pos }) => pos === puzzle.pos));
    const explanation = await ask("explain", game.place, work);
    say(said, `${t("The move is {solution}.", puzzle)} ${explanation.text}`);
    rules.show(explanation.plan);
    const marks = explanation.plan
      ? { marks: overlays.digits(explanation.plan, game.board) }
      : overlays.reason(explanation);
    board.mark({ heads: overlays.hint(puzzle.solution, game.board), ...marks });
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

  const grades = menu(t("Least grade"), numbers(3, 9), settings.puzzles.grade, (grade) => {
    settings.puzzles.grade = Number(grade);
    return next("push");
  });
  const studying = button(t("Study it"), () =>
    open("analyse", { place: game.place, at: puzzle?.pos }),
  );
  const buttons = row(
    button(t("Solution"), solve),
    studying,
    button(t("Next puzzle"), () => next("push"), { class: "main" }),
  );
  const about = h(
    "p",
    { class: "faint" },
    t("A puzzle's grade is the lowest level that always finds its move."),
  );

  return {
    panel: [
      card("", buttons, box(t("Puzzle"), "", task, said)),
      card(t("Progress"), counts, grades, about),
      rules.element,
    ],
    address: () => Object.fromEntries(puzzle ? [["puzzle", puzzle.pos]] : []),
    shared: () => puzzle && { name: "puzzles", place: placeOf(puzzle) },
    press(column) {
      if (!game.board.legal[column] || !puzzle) return;
      if (isPosed()) return answer(column);
      // What was said of the answer is out of date after a further move.
      if (isSolversTurn()) say(said, "");
      return game.play(String(column + 1), { isWanted: isSolversTurn });
    },
    async show(signal) {
      work = signal;
      drawScore();
      if (!puzzle) return begin(signal);
      const { result } = game.board;
      say(task, taskOf(puzzle));
      const plan = isPosed() ? null : game.record.plan;
      rules.show(plan);
      if (plan) board.mark({ marks: overlays.digits(plan, game.board) });
      if (result) board.end(result, puzzle.mover);
      if (result || isSolversTurn()) return;
      const [{ move }] = await Promise.all([
        ask("move", game.place, signal),
        pause(REPLY_TIME, signal),
      ]);
      await game.play(move, { isWanted: () => !signal.aborted });
    },
  };
}
