/** The API's findings as things to draw on the board. */

import { h } from "./dom.js";
import { t, word } from "./words.js";

/** @import { Analysis, Board, Explanation, Plan } from "../../engine/api.d.ts" */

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
  ...board.threats.map(({ cell, player }) => ({ cell, style: `mark threat ${player}` })),
  ...board.forbidden.map((cell) => ({ cell, style: "mark", text: "×" })),
];

/** The moves of an explanation, numbered, the cells and lines that it wins on, and the stones that matter. @param {Explanation} explanation */
export const reason = ({ stones, reason, cause, mattering }) => ({
  marks: [
    ...stones.map(({ cell, player }, index) => ({
      cell,
      style: `stone ghost ${player}`,
      text: String(index + 1),
    })),
    ...(reason?.claimed ?? []).map((cell) => ({
      cell,
      style: `mark claimed ${reason?.player}`,
    })),
    ...(cause?.cells ?? reason?.cells ?? []).map((cell) => ({ cell, style: "mark decisive" })),
  ],
  lines: cause?.lines.map((cells) => ({ cells, style: "plain" })),
  lit: mattering,
});

/** The digits of a plan, on the cells that are still empty. @type {(plan: Plan | null | undefined, board: Board) => {cell: string, style: string, text: string}[]} */
export const digits = (plan, { stones, height }) =>
  (plan?.rows ?? []).flatMap((digits, fromTop) =>
    [...digits].flatMap((text, column) => {
      const row = height - fromTop;
      const cell = String.fromCharCode("a".charCodeAt(0) + column) + row;
      return text === "9" || row <= stones[column].length
        ? []
        : { cell, style: "mark digit", text };
    }),
  );

/** An arrow over the column of `move`. @type {(move: string, board: Board) => ({words: string, number: string, style: string} | null)[]} */
export const hint = (move, { legal }) =>
  legal.map((_, column) =>
    String(column + 1) === move ? { words: word("hint"), number: "↓", style: "win best" } : null,
  );

/** What each mark means. */
export function legend() {
  const meanings = [
    ["mark threat red", "", t("Red would complete a line here.")],
    ["mark threat yellow", "", t("Yellow would complete a line here.")],
    ["mark", "×", t("A stone here opens the threat just above it.")],
    ["mark digit", "1", t("The number of the plan's rule that takes this cell.")],
    ["stone ghost red", "1", t("A move of the reason, in its order.")],
    ["mark claimed red", "", t("A cell that the winner gets by answering on top.")],
    ["mark decisive", "", t("A cell on which the game is decided.")],
  ];
  const line = (/** @type {string[]} */ [style, text, meaning]) =>
    h(
      "p",
      {},
      h("span", { class: "sample", "aria-hidden": true }, h("span", { class: style }, text)),
      meaning,
    );
  return h(
    "details",
    { class: "legend" },
    h("summary", {}, t("What the marks mean")),
    ...meanings.map(line),
  );
}
