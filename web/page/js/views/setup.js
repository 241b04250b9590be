/** A board that is set up by hand. The engine says whether a game can reach it. */

import { button, byId, card, fill, h } from "../dom.js";

/** @import { Player } from "../../../engine/api.d.ts" */
/** @import { App, View } from "./view.d.ts" */

/** @type {[Player | "", string][]} */
const PENS = [
  ["red", "Red"],
  ["yellow", "Yellow"],
  ["", "Remove"],
];

/** @type {(app: App) => View} */
export function setup({ game, board, open }) {
  const pens = h("div", { class: "row even" });
  /** @type {Player | ""} */
  let pen = "red";
  /** @type {Player[][]} */
  let stones = [];

  function draw() {
    const legal = stones.map(({ length }) => (pen ? length < game.board.height : length > 0));
    board.show({
      ...game.board,
      stones: structuredClone(stones),
      legal,
      mover: pen || "red",
      last: null,
      winning: [],
    });
    const choice = (/** @type {[Player | "", string]} */ [own, name]) =>
      button(name, () => ((pen = own), draw()), { "aria-pressed": own === pen, "data-key": name });
    fill(pens, ...PENS.map(choice));
    byId("status").textContent = pen
      ? `Choose a column for a ${pen} stone.`
      : "Choose a column to take its top stone.";
    byId("problem").textContent = "";
  }

  function finish() {
    const rows = Array.from({ length: game.board.height }, (_, row) =>
      stones.map((column) => column[row]?.[0] ?? "."),
    );
    const pos = rows
      .reverse()
      .map((row) => row.join(""))
      .join("/");
    return open("analyse", { place: { ...game.place, pos } });
  }

  const clear = button("Clear", () => ((stones = stones.map(() => [])), draw()));
  const about = h("p", { class: "faint" }, "Red moves first, so the stones say whose turn it is.");
  return {
    panel: [
      card(
        "Set up a board",
        pens,
        about,
        h("div", { class: "row even" }, clear, button("Done", finish, { class: "main" })),
      ),
    ],
    press(column) {
      if (!pen) stones[column]?.pop();
      else if (stones[column]?.length < game.board.height) stones[column].push(pen);
      draw();
    },
    async show() {
      stones = structuredClone(game.board.stones);
      draw();
    },
  };
}
