/** The page's address, which names its view and its position. Only the history's entry names the record. */

import { recoloured } from "./older.js";

/** @import { Place } from "../../engine/api.d.ts" */
/** @import { Entry, Game } from "./game.js" */

/** @param {URLSearchParams} query */
export function readAddress(query) {
  const first = query.get("first") === "yellow" ? "yellow" : undefined;
  const [at, end] = ["pos", "game"]
    .map((field) => query.get(field))
    .map((pos) => (pos === null ? undefined : recoloured(pos, first)));
  /** @type {Partial<Place>} */
  const place = {
    pos: query.get("puzzle") ?? end ?? at,
    size: query.get("size") ?? undefined,
    connect: query.has("connect") ? Number(query.get("connect")) : undefined,
    first,
  };
  return {
    name: query.get("view") ?? (query.has("pos") ? "analyse" : "play"),
    place: Object.values(place).some((field) => field !== undefined) ? place : undefined,
    at,
    isOpened: query.has("opened"),
  };
}

/** The query that shows `place` in a view. @type {(name: string, place: Place, more?: Record<string, string>) => string} */
export function queryOf(name, { pos, size, connect, first }, more = {}) {
  const query = new URLSearchParams({ pos, ...more });
  if (size !== "7x6") query.set("size", size);
  if (connect !== 4) query.set("connect", String(connect));
  // A FEN shows by itself who began.
  if (first !== "red" && !pos.includes("/")) query.set("first", first);
  if (name !== "analyse") query.set("view", name);
  return `?${query}`;
}

/** The end of the present line, if the board is not there. @type {(game: Game) => Record<string, string>} */
export const restOf = ({ end, current }) =>
  Object.fromEntries(end === current ? [] : [["game", end.pos]]);

/** @type {(query: string, id: string, entry: Entry) => void} */
export function writeAddress(query, id, entry) {
  const isNew = entry === "push" && (location.search !== query || history.state?.id !== id);
  history[isNew ? "pushState" : "replaceState"]({ id }, "", query);
}
