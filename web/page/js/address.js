/** The page's address, which names its view and its position. */

/** @import { Entry, Game, Spot } from "./game.js" */

/** @param {URLSearchParams} query */
export function readAddress(query) {
  /** @type {Spot} */
  const place = {
    pos: query.get("pos") ?? "",
    size: query.get("size") ?? "7x6",
    connect: Number(query.get("connect") ?? 4),
    first: query.get("first") === "yellow" ? "yellow" : "red",
  };
  return {
    name: query.get("view") ?? (query.has("pos") ? "analyse" : "play"),
    place: ["pos", "size", "connect"].some((field) => query.has(field)) ? place : undefined,
    end: query.get("game") ?? undefined,
    isOpened: query.has("opened"),
    puzzle: query.get("puzzle") ?? undefined,
  };
}

/** The history's entry has the whole game, with its variations. @type {(name: string, game: Game, more: Record<string, string>, entry: Entry) => void} */
export function writeAddress(name, game, more, entry) {
  const { pos, size, connect, first } = game.place;
  const query = new URLSearchParams({ pos, ...more });
  if (game.end !== game.current) query.set("game", game.end.pos);
  if (size !== "7x6") query.set("size", size);
  if (connect !== 4) query.set("connect", String(connect));
  if (first !== "red") query.set("first", first);
  if (name !== "analyse") query.set("view", name);
  const isNew = entry === "push" && location.search !== `?${query}`;
  history[isNew ? "pushState" : "replaceState"](game.saved, "", `?${query}`);
}
