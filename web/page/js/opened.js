/** The games of the last files that were opened, which stay at hand. */

import { button, h, menu, row } from "./dom.js";
import { kept } from "./storage.js";
import { colourName, other, t, word } from "./words.js";

/** @import { Entry, Found, Player, Standing } from "../../engine/api.d.ts" */
/** @import { App } from "./views/view.d.ts" */

/** @typedef {{name: string, count: number, games: Found[], standings?: Standing[]}} Source */

export const opened = kept(
  "opened",
  { sources: /** @type {Source[]} */ ([]), coached: /** @type {Entry[]} */ ([]) },
  "sessionStorage",
);

/** @type {(game: Found, index: number) => string} */
function title({ players, pos, result, forfeit, first }, index) {
  const winner = (/** @type {Player} */ own) => colourName(first === "red" ? own : other(own));
  const end =
    result &&
    (result === "draw" ? word("a draw") : word("{player} won", { player: winner(result) }));
  const name = players?.join(" – ") ?? (pos || word("the empty board"));
  return `${index + 1}. ${[name, end, forfeit && word("by forfeit")].filter(Boolean).join(", ")}`;
}

/** @param {Standing[]} engines */
function table(engines) {
  /** @type {(tag: "th" | "td", cells: (string | number)[]) => HTMLElement} */
  const line = (tag, cells) => h("tr", {}, ...cells.map((cell) => h(tag, {}, String(cell))));
  const rows = engines.map(({ engine, elo, elo_high, wins, draws, losses }) =>
    line("td", [
      engine,
      `${Math.round(elo)} ± ${Math.round(elo_high - elo)}`,
      `+${wins} =${draws} −${losses}`,
    ]),
  );
  return h(
    "table",
    { "aria-label": t("Standings") },
    line("th", [t("Engine"), "Elo", t("Score")]),
    ...rows,
  );
}

/** A choice of a player, whose games go to the coach. @type {(app: App, games: Found[]) => HTMLElement} */
function coaching(app, games) {
  const names = [...new Set(games.flatMap(({ players }) => players ?? []))];
  /** @type {Player[]} */
  const sides = ["red", "yellow"];
  const choices = [...names, ...sides.map(colourName)];
  let chosen = 0;
  /** @type {(game: Found) => Entry[]} */
  const entries = ({ pos, size, connect, opening, players }) =>
    sides
      .filter((_, index) =>
        chosen < names.length
          ? players?.[index] === names[chosen]
          : index === chosen - names.length,
      )
      .map((side) => ({ pos, size, connect, opening, side }));
  return row(
    menu(t("Player"), [...choices.entries()], chosen, (index) => (chosen = Number(index))),
    button(t("Find their habits"), () => {
      document.querySelector("dialog")?.close();
      opened.coached = games.flatMap(entries);
      return app.open("coach", { isOpened: true });
    }),
  );
}

/** @type {(app: App, game: Found) => Promise<void>} */
export function choose(app, { pos, size, connect, first }) {
  document.querySelector("dialog")?.close();
  return app.open("analyse", { place: { pos, size, connect, first } });
}

/** Their standings, and a button for each game. @type {(app: App) => (Node | false | undefined)[]} */
export function listing(app) {
  const { sources } = opened;
  const all = sources.flatMap(({ games }) => games);
  const part = (/** @type {Source} */ { name, count, games, standings }) => [
    h(
      "p",
      { class: "faint" },
      name,
      name && " · ",
      count > games.length
        ? t("The first {shown} of {count}.", { shown: games.length, count })
        : t("Games: {count}.", { count }),
    ),
    standings && table(standings),
    h(
      "div",
      { class: "games" },
      ...games.map((game, index) => button(title(game, index), () => choose(app, game))),
    ),
  ];
  return [...sources.flatMap(part), all.length > 0 && coaching(app, all)];
}
