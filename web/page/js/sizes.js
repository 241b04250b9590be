/** The controls that choose a board. */

import { menu } from "./dom.js";
import { t } from "./words.js";

/** @import { Board, Place } from "../../engine/api.d.ts" */

/** @type {(from: number, to: number) => [number, string][]} */
export const numbers = (from, to) =>
  Array.from({ length: to - from + 1 }, (_, index) => [from + index, String(from + index)]);

/**
 * Menus for the width, the height and the line. The engine says whether a board is too large.
 * @param {Board} board
 * @param {(place: Partial<Place>) => unknown} onChange
 */
export const sizeMenus = ({ width, height, size, connect }, onChange) => [
  menu(t("Columns"), numbers(4, 16), width, (columns) =>
    onChange({ size: `${columns}x${height}`, connect }),
  ),
  menu(t("Rows"), numbers(4, 16), height, (rows) =>
    onChange({ size: `${width}x${rows}`, connect }),
  ),
  menu(t("In a row"), numbers(4, 5), connect, (length) =>
    onChange({ size, connect: Number(length) }),
  ),
];
