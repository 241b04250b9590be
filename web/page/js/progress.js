/** What a player has done here: games, drills and scores. It can be exported, and brought back. */

import { ask } from "./api.js";
import { kept } from "./storage.js";

/** @import { Drill, Entry, Logbook, Place, Puzzle } from "../../engine/api.d.ts" */

/** The engine checks so many games and drills at a time. */
const BATCH = 1500;

export const puzzleScore = kept("puzzles", {
  grade: 3,
  solved: 0,
  tried: 0,
  streak: 0,
  /** The last that was posed, and whether it has been counted. @type {Puzzle | null} */
  puzzle: null,
  isCounted: false,
});

export const logbook = kept("logbook", {
  /** @type {Entry[]} */
  games: [],
  /** @type {Drill[]} */
  drills: [],
  practice: 0,
});

/** @param {Place} place */
export const keyOf = ({ pos, size, connect }) => `${size} ${connect} ${pos}`;

/** Adds drills. Of two on one position, that which was answered last stays. @param {Drill[]} drills */
export function keepDrills(drills) {
  const all = new Map(logbook.drills.map((drill) => [keyOf(drill), drill]));
  for (const drill of drills)
    if (drill.seen > (all.get(keyOf(drill))?.seen ?? -1)) all.set(keyOf(drill), drill);
  logbook.drills = [...all.values()];
}

export const now = () => Math.floor(Date.now() / 1000);

/** The drills that are due, the longest first. */
export const dueDrills = () =>
  logbook.drills.filter(({ due }) => due <= now()).sort((a, b) => a.due - b.due);

/** @returns {Logbook} */
export function exported() {
  const [{ games, drills, practice }, { solved, tried, streak }] = [logbook, puzzleScore];
  return { logbook: 1, drills, games, puzzles: { solved, tried, streak }, practice };
}

/** Adds the progress that `text` is to what is here, and returns whether it is any. @param {string} text */
export async function bringBack(text) {
  /** @type {Logbook | undefined} */
  const found = await new Response(text).json().catch(() => undefined);
  if (found?.logbook === undefined) return false;
  for (let at = 0; !at || at < Math.max(found.games.length, found.drills.length); at += BATCH) {
    const [games, drills] = [found.games, found.drills].map((all) => all?.slice?.(at, at + BATCH));
    await ask("read", { text: JSON.stringify({ ...found, games, drills }) });
  }
  keepDrills(found.drills);
  const games = [...logbook.games, ...found.games].sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  logbook.games = [...new Map(games.map((game) => [`${game.time} ${keyOf(game)}`, game])).values()];
  logbook.practice = Math.max(logbook.practice, found.practice);
  const { solved, tried, streak } = found.puzzles;
  if (tried > puzzleScore.tried) Object.assign(puzzleScore, { tried, streak });
  puzzleScore.solved = Math.max(puzzleScore.solved, solved);
  return true;
}
