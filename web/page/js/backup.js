/** All that a player has here as one file, which the terminal's coach reads too. */

import { ask } from "./api.js";
import { placeOf } from "./game.js";
import * as progress from "./progress.js";
import * as records from "./records.js";
import { settings } from "./settings.js";
import { t } from "./words.js";

/** @import { Logbook } from "../../engine/api.d.ts" */
/** @import { Answer } from "./progress.js" */
/** @import { GameRecord } from "./records.js" */

/** @typedef {{settings?: Record<string, Record<string, unknown>>, records?: GameRecord[], answers?: Answer[], before?: Logbook["puzzles"]}} Page */

/** The engine checks so many games and drills at a time. */
const BATCH = 1000;

/** @returns {Logbook} */
export function exported() {
  const { solved, tried, streak } = progress.puzzleScore;
  return {
    logbook: 2,
    drills: progress.drills.all(),
    repertoire: progress.repertoire.all(),
    games: progress.ownGames(),
    puzzles: progress.score(),
    practice: progress.bestRun(),
    page: {
      settings,
      records: records.all(),
      answers: progress.answers.all(),
      before: { solved, tried, streak },
    },
  };
}

/** Throws unless the engine accepts every position and number. @type {(found: Logbook, page: Page) => Promise<void>} */
async function check(found, page) {
  const lines = page.records?.flatMap((record) =>
    [record.played ?? "", ...record.ends].map((end) => ({
      ...placeOf(record, end),
      side: record.side ?? "red",
    })),
  );
  const lists = [found.games.concat(lines ?? []), found.drills, found.repertoire ?? []];
  for (let at = 0; !at || lists.some(({ length }) => at < length); at += BATCH) {
    const [games, drills, repertoire] = lists.map((list) => list.slice(at, at + BATCH));
    await ask("read", {
      text: JSON.stringify({ ...found, games, drills, repertoire, page: null }),
    });
  }
  if (page.before)
    await ask("read", {
      text: JSON.stringify({
        ...found,
        games: [],
        drills: [],
        repertoire: [],
        puzzles: page.before,
        page: null,
      }),
    });
  const points = page.settings?.minmax?.points;
  if (points) await ask("position", { points: String(points) });
}

/** Adds the progress that `text` is to what is here, and returns whether it is any. @param {string} text */
export async function bringBack(text) {
  /** @type {Logbook | undefined} */
  const found = await new Response(text).json().catch(() => undefined);
  if (found?.logbook === undefined) return false;
  const page = /** @type {Page} */ (found.page ?? {});
  await check(found, page).catch((error) => {
    throw error instanceof TypeError ? new Error(t("This progress is damaged.")) : error;
  });
  page.records?.forEach(records.merge);
  progress.fromLogbook(found.games);
  progress.keepDrills(found.drills);
  progress.keepDrills(found.repertoire ?? [], progress.repertoire);
  progress.practised(found.practice);
  page.answers?.forEach(progress.count);
  const before = page.before ?? found.puzzles;
  if (before.tried > progress.puzzleScore.tried) Object.assign(progress.puzzleScore, before);
  for (const [name, own] of Object.entries(settings))
    for (const [field, usual] of Object.entries(own)) {
      const value = page.settings?.[name]?.[field];
      if (typeof value === typeof usual && value !== null) Object.assign(own, { [field]: value });
    }
  return true;
}
