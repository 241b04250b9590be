/** The controls that choose a board. */

import { fill, h, menu } from "./dom.js";
import { t } from "./words.js";

/** @import { Place } from "../../engine/api.d.ts" */

/** The engine's name for the boxed game of five, whose side columns are filled. */
export const BOXED = "five-in-a-row";

/** @type {(from: number, to: number) => [number, string][]} */
export const numbers = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, index) => [from + index, String(from + index)]);

/** @typedef {{size: string, connect: number, isBoxed?: boolean}} Sides */

/** What a request for the start of a game on this board says. @type {(sides: Sides) => Partial<Place>} */
export const startOf = ({ size, connect, isBoxed }) =>
  isBoxed ? { size: BOXED } : { size, connect };

/**
 * Menus for the width, the height and the game. If the engine refuses a board, they show the old one again.
 * @param {Sides} sides
 * @param {(place: Partial<Place>) => Promise<unknown>} onChange
 */
export function sizeMenus(sides, onChange) {
  const { size, connect, isBoxed } = sides;
  const [[width, height], element] = [size.split("x"), h("div", { class: "fields sizes" })];
  const change = (/** @type {Partial<Place>} */ place) =>
    onChange(place).catch((error) => (draw(), Promise.reject(error)));
  /** @type {[number | string, string][]} */
  const games = [
    [4, t("4 in a row")],
    [5, t("5 in a row")],
    [BOXED, t("Five-in-a-Row (boxed)")],
  ];
  /** @type {() => HTMLElement} */
  const draw = () =>
    fill(
      element,
      menu(t("Columns"), numbers(4, 16), width, (columns) =>
        change({ size: `${columns}x${height}`, connect }),
      ),
      menu(t("Rows"), numbers(4, 16), height, (rows) =>
        change({ size: `${width}x${rows}`, connect }),
      ),
      menu(t("Game"), games, isBoxed ? BOXED : connect, (game) =>
        change(
          game === BOXED
            ? { size: BOXED }
            : { size: isBoxed ? "7x6" : size, connect: Number(game) },
        ),
      ),
    );
  return draw();
}
