/** Brings what earlier versions of the page have stored into today's forms. */

import { fromLogbook, keepDrills, practised, puzzleScore } from "./progress.js";
import * as records from "./records.js";
import { settings } from "./settings.js";
import { kept, keyOf, read, write } from "./storage.js";
import { other } from "./words.js";

/** @import { Place, Player } from "../../engine/api.d.ts" */
/** @import { Step } from "./game.js" */

/** A game of storage 2, in which red meant whoever began. @typedef {{id: number, given: number, place: Place, root: Step}} Saved */

/** Storage 2 and its links wrote the first player's stones as red in a FEN, and named the true colour beside it. @type {(pos: string, first?: Player) => string} */
export const recoloured = (pos, first) =>
  first === "yellow" && pos.includes("/")
    ? pos.replace(/[ry]/g, (letter) => (letter === "r" ? "y" : "r"))
    : pos;

/** @type {(step: Step) => string[]} */
const leaves = ({ pos, children }) => (children.length ? children.flatMap(leaves) : [pos]);

/** Keeps an older game or study as a record. Returns its id, if the browser had room. @type {(saved: Saved, isGame?: boolean) => string | undefined} */
export function adopt({ id: time, given, place, root }, isGame = false) {
  const { size, connect, first = "red" } = place;
  const [played, ...ends] = [place.pos, ...leaves(root)].map((pos) => recoloured(pos, first));
  const { level, side } = settings.play;
  const game = isGame && {
    played,
    moved: time,
    opening: given,
    level,
    side: first === "red" ? side : other(side),
  };
  const id = String(time);
  return records.merge({ id, time, revision: 1, size, connect, first, ends, opening: 0, ...game })
    ? id
    : undefined;
}

/** An older key is removed only when all that it held has been stored anew. */
export function migrate() {
  const logbook = kept("logbook", { games: [], drills: [], practice: 0 });
  /** @type {(name: string, field: string, isMoved: unknown) => unknown} */
  const drop = (name, field, isMoved) =>
    isMoved &&
    read("localStorage", keyOf(name, field)) !== undefined &&
    write("localStorage", keyOf(name, field), undefined);
  drop("logbook", "games", fromLogbook(logbook.games));
  drop("logbook", "drills", keepDrills(logbook.drills));
  drop("logbook", "practice", practised(logbook.practice));
  /** @type {Saved | undefined} */
  const game = read("localStorage", keyOf("desk play", "saved"));
  // A game that was over is in the logbook too, under the same time.
  drop("desk play", "saved", game && (records.find(String(game.id)) || adopt(game, true)));
  if (read("localStorage", keyOf("puzzles", "isCounted"))) {
    puzzleScore.puzzle = null;
    drop("puzzles", "isCounted", true);
  }
}
