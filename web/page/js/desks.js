/** Which record a view shows. Each activity has a desk in each tab, which points at a record and a position in it. */

import { ask } from "./api.js";
import { Game, placeOf } from "./game.js";
import * as records from "./records.js";
import { settings } from "./settings.js";
import { BOXED } from "./sizes.js";
import { shelf } from "./storage.js";

/** @import { Place } from "../../engine/api.d.ts" */
/** @import { GameRecord } from "./records.js" */

/** @typedef {"play" | "study" | "puzzles" | "drills" | "repertoire" | "practice"} Desk */

/**
 * What to put on a desk: the record `id` if there is one, or else a new record that begins with `place`, or else what lay there.
 * @typedef {object} Choice
 * @property {string} [id]
 * @property {Partial<Place>} [place]
 * @property {Partial<GameRecord>} [about] More fields for a new record.
 * @property {string} [at] The position to show, if not the last.
 */

/** @type {ReturnType<typeof shelf<{id: string, at?: string}>>} */
const desks = shelf("desk", "sessionStorage");

/** Notes what a desk shows. @type {(desk: Desk, game: Game) => void} */
export function remember(desk, { record, board }) {
  desks.put(desk, { id: record.id, at: board.pos });
  // The analysis takes a game up again only when that game has gone on.
  const game = desk === "study" && ownGame();
  if (game) desks.put("taken", { id: game.id, at: game.played });
}

/** The game of this tab, or else the last in which a person moved. */
const ownGame = () =>
  records.find(desks.get("play")?.id) ?? records.all().find(({ moved }) => moved);

/** @type {(desk: Desk, choice: Choice) => Promise<Game>} */
async function begin(desk, { place = {}, about, at }) {
  const board = await ask("position", place);
  const { size, connect, first, pos, steps } = board;
  const seats = desk === "play" && { ...settings.play, played: pos, series: records.newId() };
  const opening = desk === "study" ? 0 : steps.length;
  const isBoxed = place.size === BOXED || undefined;
  const record = records.create({
    size,
    connect,
    first,
    ends: [pos],
    opening,
    isBoxed,
    ...seats,
    ...about,
  });
  const isOnTheWay =
    desk !== "play" && [board.start, ...steps.map((step) => step.pos)].some((own) => own === at);
  return isOnTheWay ? Game.open(record, at) : new Game(record, [], board);
}

/** What lay on a desk. The study's desk takes up a game that has gone on since it last looked. @param {Desk} desk */
function lying(desk) {
  const [game, taken] = [ownGame(), desks.get("taken")];
  if (desk === "play") return { id: game?.id };
  const hasGoneOn = game?.played && (game.id !== taken?.id || game.played !== taken.at);
  if (desk !== "study" || !hasGoneOn) return desks.get(desk);
  const study = records.find(game.study);
  return { id: (study ?? game).id, at: game.played };
}

/** @type {(desk: Desk, choice: Choice) => Promise<Game>} */
export function fetchGame(desk, choice) {
  /** @type {Choice} */
  const { id, at } = (choice.place || choice.id ? choice : lying(desk)) ?? {};
  const record = records.find(id);
  if (!record) return begin(desk, choice);
  return Game.open(record, desk === "play" ? record.played : at);
}

/** The game that a bookmark of Play means: the visitor's own, if that began with the bookmark's position. @type {(place: Partial<Place>) => Promise<string | undefined>} */
export async function bookmarked(place) {
  const record = ownGame();
  if (!record) return undefined;
  const { start, steps } = await ask("position", placeOf(record, record.played));
  const isSameBoard =
    record.size === (place.size ?? "7x6") && record.connect === (place.connect ?? 4);
  const isPassed = [start, ...steps.map(({ pos }) => pos)].includes(place.pos ?? "");
  return !Object.values(place).some(Boolean) || (isSameBoard && isPassed) ? record.id : undefined;
}
