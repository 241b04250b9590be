/** A board that is set up by hand. The engine says whether a game can reach it. */

import { button, byId, card, fill, menu, row, say } from "../dom.js";
import { nameOf, t } from "../words.js";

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
  let began = game.board.first;
  /** A refusal leaves them as they are. */
  let stones = structuredClone(game.board.stones);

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
    say(
      byId("status"),
      pen
        ? t("Add a stone of {colour}'s.", { colour: nameOf(pen) })
        : t("Take a column's top stone."),
    );
    fill(byId("problem"));
  }

  function place() {
    const { size, connect, height } = game.board;
    const rows = Array.from({ length: height }, (_, at) =>
      stones.map((column) => column[at]?.[0] ?? ".").join(""),
    );
    const isEven =
      stones.flat().filter((colour) => colour === "red").length * 2 === stones.flat().length;
    return { pos: rows.reverse().join("/"), size, connect, first: isEven ? began : undefined };
  }

  const finish = () => open("analyse", { place: place() });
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
    shared: () => ({ place: place() }),
    press(column) {
      if (!pen) stones[column]?.pop();
      else if (stones[column]?.length < game.board.height) stones[column].push(pen);
      draw();
    },
    show: async () => draw(),
  };
}
