/** Positions and games from elsewhere: pasted, dropped or opened. */

import { ask } from "./backend.js";
import { button, capital, dialog, fill, h } from "./dom.js";

/** @import { Found, Reading, Standing } from "../../engine/api.d.ts" */
/** @import { App } from "./views/view.d.ts" */

/** The most bytes that the engine takes, with room for their escapes. */
const LARGEST = 800_000;

/** Takes what was pasted or dropped on the page. @type {(app: App, data: DataTransfer | null) => Promise<void>} */
export async function importFrom(app, data) {
  const source = data?.files[0] ?? data?.getData("text");
  if (source) await openImport(app)(source);
}

/** Opens the dialog, and returns the function that reads into it. @param {App} app */
export function openImport(app) {
  const text = h("textarea", { rows: 5, spellcheck: false, placeholder: "4453" });
  const file = h("input", { type: "file" });
  const found = h("div", { class: "card", "aria-live": "polite", hidden: "" });
  const buttons = [
    button("Open", () => read(text.value), { class: "main" }),
    button("Set up by hand", () => (box.close(), app.open("setup"))),
  ];
  const box = dialog(
    "Import a position or a game",
    h("label", {}, "Moves, a FEN, a board, a link, PGN or a match's records", text),
    h("label", {}, "Or a file", file),
    h("div", { class: "row" }, ...buttons),
    found,
  );
  file.onchange = () => file.files?.[0] && read(file.files[0]);

  /** @param {Found} game */
  const choose = ({ pos, size, connect }) => (
    box.close(),
    app.open("analyse", { place: { pos, size, connect } })
  );

  /** @param {string | File} source */
  async function read(source) {
    try {
      const blob = new Blob([source]);
      if (blob.size > LARGEST) throw new Error(`the page takes at most ${LARGEST / 1000} kB`);
      const { size, connect } = app.game.place;
      const reading = await ask("read", { text: await decode(blob), size, connect });
      if (reading.count === 1 && !reading.problems.length) return choose(reading.games[0]);
      fill(found, ...listing(reading, choose));
    } catch (error) {
      fill(found, h("p", { class: "loss" }, capital(/** @type {Error} */ (error).message)));
    }
    found.hidden = false;
  }
  return read;
}

/** The text of `blob`. A reader heeds a byte order mark, which `Blob.text` does not. @param {Blob} blob */
const decode = (blob) =>
  /** @type {Promise<string>} */ (
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result));
      reader.onerror = () => reject(reader.error);
      reader.readAsText(blob);
    })
  );

/** @type {(reading: Reading, choose: (game: Found) => unknown) => (Node | false | null)[]} */
function listing({ count, games, problems, standings }, choose) {
  /** @type {(game: Found, index: number) => HTMLElement} */
  const entry = (game, index) => {
    const result = game.result && (game.result === "draw" ? ": a draw" : `: ${game.result} won`);
    const name = game.players?.join(" – ") ?? (game.pos || "the empty board");
    return button(`${index + 1}. ${name}${result ?? ""}${game.forfeit ? " by forfeit" : ""}`, () =>
      choose(game),
    );
  };
  const total =
    count > games.length ? `The first ${games.length} of ${count}.` : `${count || "None"} found.`;
  return [
    ...problems.map((problem) => h("p", { class: "loss" }, capital(problem))),
    standings && table(standings.engines),
    h("p", { class: "faint" }, total),
    count > 0 && h("div", { class: "games" }, ...games.map(entry)),
  ];
}

/** @param {Standing[]} engines */
function table(engines) {
  /** @type {(tag: "th" | "td", cells: (string | number)[]) => HTMLElement} */
  const row = (tag, cells) => h("tr", {}, ...cells.map((cell) => h(tag, {}, String(cell))));
  const rows = engines.map(({ engine, elo, elo_high, wins, draws, losses }) =>
    row("td", [engine, `${Math.round(elo)} ± ${Math.round(elo_high - elo)}`, wins, draws, losses]),
  );
  return h(
    "table",
    { "aria-label": "Standings" },
    row("th", ["Engine", "Elo", "Won", "Drawn", "Lost"]),
    ...rows,
  );
}
