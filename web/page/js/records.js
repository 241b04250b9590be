/**
 * The one owner of every game and study. Views and addresses only point at a record, and all changes go through `change`.
 * A record belongs to its tab until a person has done something in it. From then on it is kept for all tabs and visits.
 */

import { shelf } from "./storage.js";

/** @import { Drill, Plan, Player, Puzzle, Result, Review } from "../../engine/api.d.ts" */

/**
 * @typedef {object} GameRecord
 * @property {string} id
 * @property {number} time When it began, in milliseconds.
 * @property {number} revision How often it has changed.
 * @property {string} size
 * @property {number} connect
 * @property {Player} first
 * @property {string[]} ends The position at the end of each line. The first is the main line, and the others are variations.
 * @property {number} opening How many moves were given, for which nobody is judged.
 * @property {boolean} [isKept]
 * @property {boolean} [isBoxed] Whether its board is that of Five-in-a-Row.
 * @property {string} [name]
 * @property {Record<string, {lang: string, review: Review}>} [reviews] By the end of the line that was reviewed.
 * @property {string} [played] Where the game stands, if it is a game. Variations never move this.
 * @property {number} [moved] When a person last moved in it.
 * @property {Player} [side] The person's colour.
 * @property {number} [level] The computer's level, or 0 for another person.
 * @property {Result | "over"} [result] A game from an older logbook is only known to be over.
 * @property {string} [series] What a game shares with its rematches.
 * @property {string} [study] The record in which "Play from here" was chosen.
 * @property {Puzzle} [puzzle]
 * @property {Drill} [drill]
 * @property {Plan | null} [plan] The plan that belongs to an exercise.
 * @property {number} [slips] How often a practice needed another try.
 * @property {boolean} [isHelped] Whether a practice has had a hint or its plan shown.
 */

/** @type {ReturnType<typeof shelf<GameRecord>>[]} */
const [kept, drafts] = [shelf("record"), shelf("draft", "sessionStorage")];
/** What this tab has last written of each kept record. @type {Map<string, GameRecord>} */
const written = new Map();

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

/** @param {string | undefined} id */
export const find = (id = "") => kept.get(id) ?? drafts.get(id);

/** The kept records, the latest first. */
export const all = () => kept.all().sort((a, b) => (b.moved ?? b.time) - (a.moved ?? a.time));

/** Stores a record where it belongs, and returns whether the browser agreed. @param {GameRecord} record */
function put(record) {
  if (!record.isKept) return drafts.put(record.id, record);
  written.set(record.id, record);
  drafts.put(record.id, undefined);
  return kept.put(record.id, record);
}

/** @param {Pick<GameRecord, "size" | "connect" | "first" | "ends"> & Partial<GameRecord>} fields */
export function create(fields) {
  const record = { id: newId(), time: Date.now(), revision: 0, opening: 0, ...fields };
  put(record);
  return record;
}

/** Changes some fields of the latest state of `record`. @type {(record: GameRecord, edit: (latest: GameRecord) => Partial<GameRecord>) => GameRecord} */
export function change(record, edit) {
  const latest = find(record.id) ?? record;
  const next = { ...latest, ...edit(latest), revision: latest.revision + 1 };
  put(next);
  return next;
}

/** Takes in a record from elsewhere. Of one that is here already, no line and no review is lost. @param {GameRecord} record */
export function merge(record) {
  const own = kept.get(record.id) ?? record;
  return put({
    ...(record.revision > own.revision ? record : own),
    ends: [...new Set([...own.ends, ...record.ends])],
    reviews: { ...record.reviews, ...own.reviews },
    isKept: true,
  });
}

/** @param {string} id */
export const remove = (id) => (written.delete(id), kept.put(id, undefined));

export const watch = kept.watch;

// A tab learns of another's change a moment late. If two changed a record in that moment, the lines of both stay.
watch((id) => {
  const [mine, stored] = [written.get(id), kept.get(id)];
  const isCrossed = mine && stored && stored.revision <= mine.revision;
  if (isCrossed && mine.ends.some((end) => !stored.ends.includes(end))) merge(mine);
});
