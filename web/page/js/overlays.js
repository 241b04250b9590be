/** The API's findings as things to draw on the board. */

/** @import { Analysis, Board, Explanation } from "../../engine/api.d.ts" */

/** Each column's result. @param {Analysis} analysis */
export const results = ({ columns }) =>
  columns.map((column) => {
    if (!column) return null;
    const { text, result, best, estimate, lower, upper } = column;
    if (!result && estimate !== null) {
      return {
        words: text ?? `${lower}…${upper}`,
        number: `≈${estimate > 0 ? "+" : ""}${estimate}`,
        style: "faint",
      };
    }
    const [, words, number] = (text ?? "…").match(/^(.*?) ?(\d*)$/) ?? [];
    return { words, number, style: `${result ?? "faint"} ${best ? "best" : ""}` };
  });

/** The threats, and the cells under them. @param {Board} board */
export const threats = (board) => [
  ...board.threats.map(({ cell, player }) => ({ cell, style: `mark threat ${player}` })),
  ...board.forbidden.map((cell) => ({ cell, style: "mark", text: "×" })),
];

/** The moves of an explanation, numbered, and the cells that it claims and wins on. @param {Explanation} explanation */
export const reason = ({ stones, reason }) => [
  ...stones.map(({ cell, player }, index) => ({
    cell,
    style: `stone ghost ${player}`,
    text: String(index + 1),
  })),
  ...(reason?.claimed ?? []).map((cell) => ({ cell, style: `mark claimed ${reason?.player}` })),
  ...(reason?.cells ?? []).map((cell) => ({ cell, style: "mark decisive" })),
];
