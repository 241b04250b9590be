/** Joins the games, the board and the views, and keeps the address in step with them. */

import { readAddress, writeAddress } from "./address.js";
import { ask } from "./api.js";
import { BoardView } from "./board.js";
import { desks } from "./desks.js";
import { attempt, button, byId, fill, menu, report } from "./dom.js";
import { openImport } from "./import.js";
import { listen } from "./input.js";
import { openShare } from "./share.js";
import { showStatus } from "./status.js";
import { analyse } from "./views/analyse.js";
import { coach } from "./views/coach.js";
import { drills } from "./views/drills.js";
import { minmax } from "./views/minmax.js";
import { play } from "./views/play.js";
import { practice } from "./views/practice.js";
import { puzzles } from "./views/puzzles.js";
import { setup } from "./views/setup.js";
import { chosen, colours, lang, LANGUAGES, t } from "./words.js";

/** @import { Desk } from "./desks.js" */
/** @import { Entry, Game } from "./game.js" */
/** @import { App, View, Wish } from "./views/view.d.ts" */

const TABS = {
  play: t("Play"),
  analyse: t("Analyse"),
  puzzles: t("Puzzles"),
  coach: t("Coach"),
  minmax: "Min-Max",
};
/** @type {Record<string, {make: (app: App, wish: Wish) => View, desk: Desk, tab?: string}>} */
const VIEWS = {
  play: { make: play, desk: "play" },
  analyse: { make: analyse, desk: "study" },
  minmax: { make: minmax, desk: "study" },
  setup: { make: setup, desk: "study", tab: "analyse" },
  puzzles: { make: puzzles, desk: "puzzles" },
  coach: { make: coach, desk: "drills" },
  drills: { make: drills, desk: "drills", tab: "coach" },
  practice: { make: practice, desk: "practice", tab: "coach" },
};

/** @type {{name: string, view: View}} */
let shown;
let work = new AbortController();
let isMoving = false;
/** Whether the game in Play has gone on since the analysis last took it up. */
let hasPlayed = false;

/** @param {Entry} [entry] */
function refresh(entry = "replace") {
  work.abort();
  work = new AbortController();
  writeAddress(shown.name, app.game, shown.view.address?.() ?? {}, entry);
  colours.first = app.game.first;
  showStatus(app.game.board);
  fill(byId("problem"));
  app.board.show(app.game.board);
  const { view } = shown;
  view.show(work.signal).catch((error) => view === shown.view && report(error, refresh));
}

/**
 * Goes to a view once its game is prepared. If that is refused, all stays as it is.
 * @type {(name: string, prepare: (game: Game) => Promise<unknown>, entry: Entry, wish: Wish) => Promise<void>}
 */
async function arrive(name, prepare, entry, wish) {
  const { make, desk, tab = name } = VIEWS[name];
  const game = await gameAt(desk);
  // A move that the computer is about to make belongs to the position that is left.
  work.abort();
  isMoving = true;
  await prepare(game)
    .catch((error) => {
      if (shown) refresh();
      throw error;
    })
    .finally(() => (isMoving = false));
  shown?.view.leave?.();

  app.game = game;
  shown = { name, view: make(app, wish) };
  fill(byId("panel"), ...shown.view.panel);
  const tabs = Object.entries(TABS).map(([own, title]) =>
    button(title, () => app.open(own), { "aria-current": own === tab, "data-key": own }),
  );
  fill(byId("views"), ...tabs);
  refresh(entry);
}

/** Shows what an address and its entry in the history say. */
async function follow(query = location.search, saved = history.state) {
  const { name: said, place, end, puzzle, isOpened } = readAddress(new URLSearchParams(query));
  const name = Object.hasOwn(VIEWS, said) ? said : "play";
  /** @param {Game} game */
  const prepare = async (game) =>
    saved?.root ? game.restore(saved) : place && game.enter(place, end);
  try {
    await arrive(name, prepare, "replace", {
      puzzle: puzzle ?? (saved?.root ? undefined : place?.pos),
      isOpened,
    });
  } catch (error) {
    if (!shown) await arrive(name, async () => {}, "replace", {});
    history.replaceState(saved, "", query);
    report(error, () => follow(query, saved));
  }
}

/** @type {ReturnType<typeof desks>} */
let gameAt;
/** @type {App} */
let app;

async function start() {
  gameAt = desks(await ask("position", {}), (desk, entry) => {
    if (isMoving || desk !== VIEWS[shown.name].desk) return;
    hasPlayed ||= desk === "play";
    refresh(entry);
  });
  app = {
    game: await gameAt("study"),
    board: new BoardView((column) => attempt(() => shown.view.press(column))),
    refresh: () => refresh(),
    open(name, { place, ...wish } = {}) {
      const played = shown.name === "play" && app.game.board.pos ? app.game.place : undefined;
      /** @param {Game} game */
      async function prepare(game) {
        const isTaken = VIEWS[name].desk === "study" && (hasPlayed || !game.end.pos);
        const wanted = place ?? (isTaken ? played : undefined);
        if (!wanted) return;
        await game.load(wanted);
        hasPlayed &&= VIEWS[name].desk !== "study";
      }
      return arrive(name, prepare, "push", wish);
    },
  };
  await follow();
  fill(
    byId("tools"),
    button(t("Import"), () => openImport(app)),
    button(t("Share"), () => openShare(app)),
  );
  listen(app, () => shown.view);
  addEventListener("popstate", () => attempt(() => follow()));
}

document.documentElement.lang = lang;
byId("views").ariaLabel = t("Views");
byId("table").ariaLabel = t("Board");
byId("side").ariaLabel = t("Controls");
byId("status").textContent = t("Loading…");
byId("foot").append(
  menu(t("Language"), Object.entries(LANGUAGES), lang, (tag) => {
    chosen.tag = tag;
    location.reload();
  }),
);
attempt(start);
