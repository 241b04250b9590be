/** A board that is set up by hand. The engine says whether a game can reach it. */

import { button, byId, card, fill, menu, row, say } from "../dom.js";
import { colouring, colourName, colourOf, other, t } from "../words.js";

/** @import { Player } from "../../../engine/api.d.ts" */
/** @import { App, View } from "./view.d.ts" */

/** @type {[Player, string][]} */
const COLOURS = [
  ["red", t("Red")],
  ["yellow", t("Yellow")],
];
/** @type {[Player | "", string][]} */
const PENS = [...COLOURS, ["", t("Remove")]];

/** @type {(app: App) => View} */
export function setup({ game, board, open }) {
  const pens = row();
  /** @type {Player | ""} */
  let pen = "red";
  let began = game.first;
  /** By their colours on the screen. A refusal leaves them as they are. @type {Player[][]} */
  let stones = game.board.stones.map((column) => column.map(colouring(began)));

  function draw() {
    const legal = stones.map(({ length }) => (pen ? length < game.board.height : length > 0));
    board.show({
      ...game.board,
      stones: stones.map((column) => column.map(colourOf)),
      legal,
      mover: colourOf(pen || "red"),
      last: null,
      winning: [],
    });
    const choice = (/** @type {[Player | "", string]} */ [own, name]) =>
      button(name, () => ((pen = own), draw()), { "aria-pressed": own === pen, "data-key": name });
    fill(pens, ...PENS.map(choice));
    say(
      byId("status"),
      pen
        ? t("Add a stone of {colour}'s.", { colour: colourName(pen) })
        : t("Take a column's top stone."),
    );
    fill(byId("problem"));
  }

  function finish() {
    const lead = stones.flat().reduce((sum, colour) => sum + (colour === "red" ? 1 : -1), 0);
    const first = Math.abs(lead) === 1 ? (lead > 0 ? "red" : "yellow") : began;
    const symbol = (/** @type {Player | undefined} */ colour) =>
      colour === first ? "r" : colour === other(first) ? "y" : ".";
    const rows = Array.from({ length: game.board.height }, (_, at) =>
      stones.map((column) => symbol(column[at])).join(""),
    );
    return open("analyse", { place: { ...game.place, pos: rows.reverse().join("/"), first } });
  }

  const clear = button(t("Clear"), () => ((stones = stones.map(() => [])), draw()));
  const mover = menu(
    t("Who moves, if both have as many stones"),
    COLOURS,
    began,
    (colour) => (began = /** @type {Player} */ (colour)),
  );
  return {
    panel: [
      card(
        t("Set up a board"),
        pens,
        mover,
        row(clear, button(t("Done"), finish, { class: "main" })),
      ),
    ],
    press(column) {
      if (!pen) stones[column]?.pop();
      else if (stones[column]?.length < game.board.height) stones[column].push(pen);
      draw();
    },
    show: async () => draw(),
  };
}
