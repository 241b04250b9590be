/** What a player has done here: answers, drills and scores. Each deed is one item, so none can be counted twice. */

import { placeOf } from "./game.js";
import * as records from "./records.js";
import { kept, shelf } from "./storage.js";

/** @import { Drill, Entry, Place, Puzzle } from "../../engine/api.d.ts" */

/** @typedef {{key: string, isRight: boolean, time: number}} Answer */

/** The counts from before each answer was kept by itself, and the last puzzle that was posed. */
export const puzzleScore = kept("puzzles", {
  solved: 0,
  tried: 0,
  streak: 0,
  puzzle: /** @type {Puzzle | null} */ (null),
});

/** The first answer to each puzzle. @type {ReturnType<typeof shelf<Answer>>} */
export const answers = shelf("answer");
/** @type {ReturnType<typeof shelf<Drill>>[]} */
export const [drills, repertoire] = [shelf("drill"), shelf("repertoire")];
/** The lengths of the runs in practice. @type {ReturnType<typeof shelf<number>>} */
const runs = shelf("run");

/** @param {Place} place */
export const keyOf = ({ pos, size, connect, first = "red" }) =>
  `${size} ${connect} ${first} ${pos}`;

export const now = () => Math.floor(Date.now() / 1000);

/** Counts an answer, unless its puzzle has had one. @param {Answer} answer */
export const count = (answer) => answers.get(answer.key) ?? answers.put(answer.key, answer);

export function score() {
  let { solved, tried, streak } = puzzleScore;
  for (const { isRight } of answers.all().sort((a, b) => a.time - b.time))
    [solved, tried, streak] = [solved + Number(isRight), tried + 1, isRight ? streak + 1 : 0];
  return { solved, tried, streak };
}

export const bestRun = () => Math.max(0, ...runs.all());

/** Notes a run of moves that kept the win. @param {number} length */
export const practised = (length) => length <= bestRun() || runs.put(String(length), length);

/** Adds drills, and returns whether all were stored. Of two on one position, the one answered last stays. @param {Drill[]} added */
export function keepDrills(added, own = drills) {
  /** A new drill is due at once, and its number keeps its place in the order. @type {(drill: Drill, index: number) => boolean} */
  const keep = (drill, index) =>
    drill.seen <= (own.get(keyOf(drill))?.seen ?? -1) ||
    own.put(keyOf(drill), { ...drill, due: drill.due || index });
  return added.map(keep).every(Boolean);
}

/** The drills that are due, the longest first. */
export const dueDrills = () =>
  drills
    .all()
    .filter(({ due }) => due <= now())
    .sort((a, b) => a.due - b.due);

/** The finished games against the computer, the latest first. @returns {Entry[]} */
export const ownGames = () =>
  records.all().flatMap((record) => {
    const { result, level, played, side, opening, time } = record;
    return result && side && level !== 0 ? { ...placeOf(record, played), side, opening, time } : [];
  });

/** Keeps the games of a logbook as records, and returns whether all were stored. @param {Entry[]} games */
export function fromLogbook(games) {
  const known = new Set(
    games.length ? ownGames().map((game) => `${game.time} ${keyOf(game)}`) : [],
  );
  /** @param {Entry} game */
  function keep(game) {
    const { pos, side, opening = 0, time = 0 } = game;
    const [key, { size, connect, first }] = [`${time} ${keyOf(game)}`, placeOf(game)];
    const id = time && !records.find(String(time)) ? String(time) : key;
    const record = {
      id,
      time,
      revision: 0,
      size,
      connect,
      first,
      ends: [pos],
      played: pos,
      side,
      opening,
    };
    return known.has(key) || (known.add(key), records.merge({ ...record, result: "over" }));
  }
  return games.map(keep).every(Boolean);
}
