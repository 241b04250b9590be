/** Joins the game, the board and the views, and keeps the address in step with them. */

import { ask } from "./backend.js";
import { BoardView } from "./board.js";
import { importFrom, openImport } from "./import.js";
import { attempt, button, byId, capital, fill, report } from "./dom.js";
import { Game } from "./game.js";
import { ways } from "./moves.js";
import { openShare } from "./share.js";
import { analyse } from "./views/analyse.js";
import { minmax } from "./views/minmax.js";
import { play } from "./views/play.js";
import { puzzles } from "./views/puzzles.js";
import { setup } from "./views/setup.js";

/** @import { App, View } from "./views/view.d.ts" */
/** @import { Entry } from "./game.js" */

const TABS = { play: "Play", analyse: "Analyse", puzzles: "Puzzles", minmax: "Min-Max" };
/** @type {Record<string, (app: App, wish?: string) => View>} */
const VIEWS = { play, analyse, puzzles, minmax, setup };

function readAddress() {
  const query = new URLSearchParams(location.search);
  const place = {
    pos: query.get("pos") ?? "",
    size: query.get("size") ?? undefined,
    connect: Number(query.get("connect") ?? 4),
  };
  const wanted = query.get("view") ?? (query.has("pos") ? "analyse" : "play");
  return { place, name: Object.hasOwn(VIEWS, wanted) ? wanted : "play" };
}

/** @param {Entry} entry */
function writeAddress(entry) {
  const { pos, size, connect } = game.place;
  const query = new URLSearchParams({ pos });
  if (size !== "7x6") query.set("size", size);
  if (connect !== 4) query.set("connect", String(connect));
  if (shown.name !== "analyse") query.set("view", shown.name);
  const isSame = location.search === `?${query}`;
  if (!isSame) history[entry === "push" ? "pushState" : "replaceState"](null, "", `?${query}`);
}

/** @param {Entry} [entry] */
function refresh(entry = "replace") {
  work.abort();
  work = new AbortController();
  writeAddress(entry);
  const { result, mover, steps } = game.board;
  const last = steps.at(-1);
  const state =
    result === "draw"
      ? "It is a draw."
      : result
        ? `${capital(result)} wins.`
        : `${capital(mover)} to move.`;
  byId("status").textContent =
    `${last ? `${capital(last.player)} played ${last.move}. ` : ""}${state}`;
  byId("problem").textContent = "";
  app.board.show(game.board);
  attempt(() => shown.view.show(work.signal));
}

/** @type {(name: string, wish?: string) => {name: string, view: View}} */
function mount(name, wish) {
  const view = VIEWS[name](app, wish);
  fill(byId("panel"), ...view.panel);
  const tab = (/** @type {[string, string]} */ [own, title]) =>
    button(title, () => app.open(own), { "aria-current": own === name, "data-key": own });
  fill(byId("views"), ...Object.entries(TABS).map(tab));
  return { name, view };
}

/** @param {number} column */
const press = (column) => attempt(() => shown.view.press(column));

/** Whether an event is meant for a control that takes text or keys itself. @param {Event} event */
const isTyped = ({ target }) =>
  target instanceof Element &&
  target.closest("dialog, textarea, select, input:not([type=checkbox])");

function listen() {
  addEventListener("popstate", () => {
    const { place, name } = readAddress();
    if (name !== shown.name) shown = mount(name);
    attempt(() => game.visit(place));
  });
  addEventListener("keydown", (event) => {
    if (isTyped(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const way = shown.view.canStep && ways(game).find(({ key }) => key === event.key);
    if (way) attempt(() => game.go(way.to));
    else if (/^[1-9]$/.test(event.key)) press(Number(event.key) - 1);
    else return;
    event.preventDefault();
  });
  addEventListener("paste", (event) => {
    if (!isTyped(event) && event.clipboardData) attempt(() => importFrom(app, event.clipboardData));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    attempt(() => importFrom(app, event.dataTransfer));
  });
}

const start = readAddress();
/** @type {unknown} */
let refusal;
const first = await ask("position", start.place).catch((error) => {
  report((refusal = error));
  return ask("position", {});
});
const game = new Game(first, refresh);
let work = new AbortController();
/** @type {App} */
const app = {
  game,
  board: new BoardView(press),
  refresh: () => refresh(),
  async open(name, { place, wish } = {}) {
    // A position that is refused leaves the view as it is.
    if (place) await ask("position", place);
    work.abort();
    shown = mount(name, wish);
    await (place ? game.load(place) : refresh("push"));
  },
};
let shown = mount(start.name);
fill(
  byId("tools"),
  button("Import", () => openImport(app)),
  button("Share", () => openShare(app)),
);
listen();
refresh();
if (refusal) report(refusal);
