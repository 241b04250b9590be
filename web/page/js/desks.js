/** Each activity has a game of its own, so that none overwrites another's. */

import { Game } from "./game.js";
import { kept } from "./storage.js";

/** @import { Board } from "../../engine/api.d.ts" */
/** @import { Entry, Saved } from "./game.js" */

/** @typedef {"play" | "study" | "puzzles" | "drills" | "practice"} Desk */

/**
 * Returns the function that gives a desk's game, as it was left.
 * @param {Board} empty
 * @param {(desk: Desk, entry: Entry) => void} onChange
 */
export function desks(empty, onChange) {
  /** @type {Map<Desk, Game>} */
  const games = new Map();
  return async (/** @type {Desk} */ desk) => {
    const known = games.get(desk);
    if (known) return known;
    // A game against the computer outlasts its tab.
    const place = desk === "play" ? "localStorage" : "sessionStorage";
    const store = kept(`desk ${desk}`, { saved: /** @type {Saved | null} */ (null) }, place);
    const game = new Game(empty, () => {});
    if (store.saved) await game.restore(store.saved);
    game.onChange = (entry) => ((store.saved = game.saved), onChange(desk, entry));
    games.set(desk, game);
    return game;
  };
}
