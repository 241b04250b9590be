/** The API's findings as things to draw on the board. */

import { colourOf } from "./words.js";

/** @import { Analysis, Board, Explanation } from "../../engine/api.d.ts" */

/** Each column's result. @param {Analysis} analysis */
export const results = ({ columns }) =>
  columns.map((column) => {
    if (!column) return null;
    const { text, result, best, estimate } = column;
    if (!result && estimate !== null) {
      return {
        words: text ?? "≈",
        number: `${estimate > 0 ? "+" : ""}${estimate}`,
        style: "faint",
      };
    }
    const [, words, number] = (text ?? "…").match(/^(.*?) ?(\d*)$/) ?? [];
    return { words, number, style: `${result ?? "faint"} ${best ? "best" : ""}` };
  });

/** The threats, and the cells under them. @param {Board} board */
export const threats = (board) => [
  ...board.threats.map(({ cell, player }) => ({ cell, style: `mark threat ${colourOf(player)}` })),
  ...board.forbidden.map((cell) => ({ cell, style: "mark", text: "×" })),
];

/** The moves of an explanation, numbered, the cells and lines that it wins on, and the stones that matter. @param {Explanation} explanation */
export const reason = ({ stones, reason, cause, mattering }) => ({
  marks: [
    ...stones.map(({ cell, player }, index) => ({
      cell,
      style: `stone ghost ${colourOf(player)}`,
      text: String(index + 1),
    })),
    ...(reason?.claimed ?? []).map((cell) => ({
      cell,
      style: `mark claimed ${colourOf(reason?.player ?? "red")}`,
    })),
    ...(cause?.cells ?? reason?.cells ?? []).map((cell) => ({ cell, style: "mark decisive" })),
  ],
  lines: cause?.lines.map((cells) => ({ cells, style: "plain" })),
  lit: mattering,
});
