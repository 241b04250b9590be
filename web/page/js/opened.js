/** The games of the last files that were opened, which stay at hand. */

import { button, fill, h, menu, row } from "./dom.js";
import { placeOf } from "./game.js";
import { kept } from "./storage.js";
import { nameOf, t, word } from "./words.js";

/** @import { Entry, Found, Player, Standing } from "../../engine/api.d.ts" */
/** @import { App } from "./views/view.d.ts" */

/** A game of a file, and the record that it has once it is opened. @typedef {Found & {id?: string}} Listed */
/** @typedef {{name: string, count: number, games: Listed[], standings?: Standing[]}} Source */

export const opened = kept(
  "opened",
  { sources: /** @type {Source[]} */ ([]), coached: /** @type {Entry[]} */ ([]), scrolled: 0 },
  "sessionStorage",
);

/** @type {(game: Found, index: number) => string} */
function title({ players, pos, result, forfeit }, index) {
  const end =
    result &&
    (result === "draw" ? word("a draw") : word("{player} won", { player: nameOf(result) }));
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

/** A choice of a player, whose games go to the coach. @type {(app: Pick<App, "open">, games: Found[]) => HTMLElement} */
function coaching(app, games) {
  const names = [...new Set(games.flatMap(({ players }) => players ?? []))];
  /** @type {Player[]} */
  const sides = ["red", "yellow"];
  const choices = [...names, ...sides.map(nameOf)];
  let chosen = 0;
  /** @type {(game: Found) => Entry[]} */
  const entries = ({ pos, size, connect, first, opening, players }) =>
    sides
      .filter((_, index) =>
        chosen < names.length
          ? players?.[index] === names[chosen]
          : index === chosen - names.length,
      )
      .map((side) => ({ pos, size, connect, first, opening, side }));
  return row(
    menu(t("Player"), [...choices.entries()], chosen, (index) => (chosen = Number(index))),
    button(t("Find their habits"), () => {
      document.querySelector("dialog")?.close();
      opened.coached = games.flatMap(entries);
      return app.open("coach", { isOpened: true });
    }),
  );
}

/** Opens a game in Analyse, at its end or at the position `at`. @type {(app: Pick<App, "open">, game: Listed, at?: string) => Promise<unknown>} */
export function choose(app, game, at) {
  document.querySelector("dialog")?.close();
  const { id, opening, players } = game;
  const about = { opening, name: players?.join(" – "), ...(id && { id }) };
  return app.open("analyse", { id, place: placeOf(game), about, at });
}

/** Their standings, and a button for each game. That of the record `shown` is marked. @type {(app: Pick<App, "open">, shown?: string) => (Node | false | undefined)[]} */
export function listing(app, shown) {
  const { sources } = opened;
  const all = sources.flatMap(({ games }) => games);
  /** The list that holds the open game stays scrolled to where it was. @param {Listed[]} games */
  function list(games) {
    const element = h("div", { class: "games" });
    const line = (/** @type {Listed} */ game, /** @type {number} */ index) =>
      button(title(game, index), () => ((opened.scrolled = element.scrollTop), choose(app, game)), {
        "aria-current": game.id === shown,
      });
    fill(element, ...games.map(line));
    if (games.some(({ id }) => id === shown))
      queueMicrotask(() => (element.scrollTop = opened.scrolled));
    return element;
  }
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
    list(games),
  ];
  return [...sources.flatMap(part), all.length > 0 && coaching(app, all)];
}
