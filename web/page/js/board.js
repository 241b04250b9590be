/** Draws a board, and what a view has to say on it. */

import { byId, fill, h } from "./dom.js";
import { sound } from "./sound.js";
import { nameOf, t, word } from "./words.js";

/** @import { Board, Player, Result } from "../../engine/api.d.ts" */

/**
 * @typedef {object} Overlay
 * @property {({words: string, number?: string, style?: string} | null)[]} [heads] Over each column.
 * @property {{cell: string, style: string, text?: string}[]} [marks]
 * @property {{cells: string[], style: string}[]} [lines]
 * @property {string[]} [lit] If there are any, the other stones are dimmed.
 */

/** @typedef {Pick<Board, "width" | "height" | "stones" | "legal" | "mover" | "last" | "winning">} Drawn */

/** A cell's column and row, both from 0. @param {string} cell */
const place = (cell) => [cell.charCodeAt(0) - "a".charCodeAt(0), Number(cell.slice(1)) - 1];

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** The milliseconds for which the verdict on an answer shows. */
const VERDICT_TIME = 2500;

export class BoardView {
  #heads = h("div", { class: "heads", "aria-hidden": true });
  #columns = h("div", { class: "columns", role: "group", "aria-label": t("Columns") });
  #feet = h("div", { class: "feet", "aria-hidden": true });
  #rows = h("div", { class: "rows", "aria-hidden": true });
  #lines = shape("svg", { class: "lines", "aria-hidden": "true" });
  #runs = shape("g", {});
  #banner = h("p", { class: "banner", role: "status" });
  /** The timer of a banner that goes by itself. */
  #passing = 0;
  /** @type {Drawn | undefined} */
  #drawn;

  /** @param {(column: number) => void} onColumn */
  constructor(onColumn) {
    this.onColumn = onColumn;
    fill(
      byId("board"),
      this.#heads,
      this.#banner,
      h("div", { class: "frame" }, this.#columns, this.#lines, this.#rows),
      this.#feet,
    );
    this.#columns.onkeydown = (event) => {
      const here = /** @type {Element} */ (event.target);
      const next = { ArrowLeft: here.previousSibling, ArrowRight: here.nextSibling }[event.key];
      if (next === undefined) return;
      event.stopPropagation();
      if (next instanceof HTMLElement) next.focus();
    };
  }

  /** Shows `board` with nothing on it. A stone drops if it is the only new one. @param {Drawn} board */
  show(board) {
    const { width, height, stones, winning } = board;
    const before = this.#drawn;
    this.#drawn = board;
    if (before?.width !== width || before.height !== height) this.#build(width, height);
    const isNext = before?.stones.flat().length === stones.flat().length - 1;
    if (isNext) sound("drop");
    if (!this.#passing) this.tell("");
    const [lastColumn, lastRow] = board.last ? place(board.last) : [];
    /** @type {(player: Player, column: number, row: number) => HTMLElement} */
    const stone = (player, column, row) => {
      const element = h("span", { class: `stone ${player}` });
      if (column === lastColumn && row === lastRow) element.classList.add("last");
      if (isNext && !before.stones[column]?.[row]) element.classList.add("falling");
      element.style.setProperty("--drop", String(height - row));
      return element;
    };
    [...this.#columns.children].forEach((button, column) => {
      button.ariaDisabled = String(!board.legal[column]);
      [...button.children].forEach((cell, row) => {
        const player = stones[column][row];
        const isLanding = board.legal[column] && row === stones[column].length;
        fill(
          cell,
          player
            ? stone(player, column, row)
            : isLanding && h("span", { class: `stone next ${board.mover}` }),
        );
      });
    });
    const rings = winning
      .map((cell) => this.#centre(cell))
      .map(([cx, cy]) => shape("circle", { cx, cy, r: 0.4 }));
    fill(this.#lines, this.#runs, ...rings);
    this.mark({});
  }

  /** Puts a banner over the columns, until the next position. @type {(text: string, style?: string) => void} */
  tell(text, style = "") {
    clearTimeout(this.#passing);
    [this.#passing, this.#banner.textContent, this.#banner.className] = [
      0,
      text,
      `banner ${style}`,
    ];
  }

  /** Shows how a game has ended for the person who played `side` against the computer, if anybody did. @type {(result: Result, side?: Player) => "win" | "loss" | "draw"} */
  end(result, side) {
    const style = result === "draw" ? result : result === (side ?? result) ? "win" : "loss";
    const own = {
      win: t("You have won. Well played!"),
      loss: t("The computer has won."),
      draw: t("It is a draw."),
    };
    this.tell(
      side || result === "draw" ? own[style] : t("{player} wins.", { player: nameOf(result) }),
      style,
    );
    return style;
  }

  /** Shows for a moment that an answer was right, or that a stone in `column` would be wrong. @type {(isRight: boolean, column: number, text?: string) => void} */
  judge(isRight, column, text = isRight ? t("Right!") : t("Not that one.")) {
    this.tell(text, isRight ? "win" : "loss");
    this.#passing = window.setTimeout(() => this.tell(""), VERDICT_TIME);
    sound(isRight ? "right" : "wrong");
    const cell = this.#columns.children[column]?.querySelector(".cell:has(.next)");
    if (isRight || cell?.querySelector(".wrong")) return;
    cell?.append(h("span", { class: "mark wrong", "data-mark": "", "aria-hidden": true }, "✗"));
  }

  /** Replaces what is drawn over the stones. @param {Overlay} overlay */
  mark({ heads = [], marks = [], lines = [], lit = [] }) {
    const columns = [...this.#columns.children];
    for (const old of this.#columns.querySelectorAll(".lit")) old.classList.remove("lit");
    for (const [column, row] of lit.map(place))
      columns[column]?.children[row]?.classList.add("lit");
    this.#columns.classList.toggle("dimmed", lit.length > 0);
    for (const old of this.#columns.querySelectorAll("[data-mark]")) old.remove();
    for (const { cell, style, text } of marks) {
      const [column, row] = place(cell);
      columns[column]?.children[row]?.append(
        h("span", { class: style, "data-mark": "", "aria-hidden": true }, text),
      );
    }
    const head = (/** @type {number} */ column) => {
      const { words, number, style } = heads[column] ?? {};
      return h("div", { class: style ?? "" }, words, number && h("b", {}, ` ${number}`));
    };
    fill(this.#heads, ...columns.map((_, column) => head(column)));
    columns.forEach((button, column) => {
      const stones = this.#drawn?.stones[column] ?? [];
      const content = stones.length
        ? word("from the bottom {stones}", { stones: stones.map(nameOf).join(", ") })
        : word("empty");
      const said = this.#heads.children[column].textContent;
      button.ariaLabel = `${t("Column {number}:", { number: column + 1 })} ${content}${said ? `; ${said}` : ""}`;
    });
    const points = (/** @type {string[]} */ cells) =>
      cells.map((cell) => this.#centre(cell)).join(" ");
    fill(
      this.#runs,
      ...lines.map(({ cells, style }) =>
        shape("polyline", { points: points(cells), class: style }),
      ),
    );
  }

  /** @param {string} cell */
  #centre(cell) {
    const [column, row] = place(cell);
    return [column + 0.5, (this.#drawn?.height ?? 0) - row - 0.5];
  }

  /** @type {(width: number, height: number) => void} */
  #build(width, height) {
    byId("board").style.setProperty("--width", String(width));
    byId("board").style.setProperty("--height", String(height));
    this.#lines.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const columns = Array.from({ length: width }, (_, column) => {
      const cells = Array.from({ length: height }, () => h("span", { class: "cell" }));
      const button = h("button", { type: "button" }, ...cells);
      button.onclick = () => this.onColumn(column);
      return button;
    });
    fill(this.#columns, ...columns);
    const foot = (/** @type {number} */ column) =>
      h(
        "span",
        {},
        h("b", {}, String(column + 1)),
        String.fromCharCode("a".charCodeAt(0) + column),
      );
    fill(this.#feet, ...columns.map((_, column) => foot(column)));
    fill(this.#rows, ...Array.from({ length: height }, (_, row) => h("span", {}, String(row + 1))));
  }
}
