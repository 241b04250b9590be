/** Joins the records, the board and the views, and keeps the address in step with them. */

import { queryOf, readAddress, restOf, writeAddress } from "./address.js";
import { BoardView } from "./board.js";
import { bookmarked, fetchGame, remember } from "./desks.js";
import { attempt, button, byId, checkbox, enable, fill, menu, report, say } from "./dom.js";
import { openImport } from "./import.js";
import { listen } from "./input.js";
import { adopt, migrate } from "./older.js";
import * as records from "./records.js";
import { settings } from "./settings.js";
import { openShare } from "./share.js";
import { showStatus } from "./status.js";
import { analyse } from "./views/analyse.js";
import { coach } from "./views/coach.js";
import { drills, repertoire } from "./views/drills.js";
import { minmax } from "./views/minmax.js";
import { play } from "./views/play.js";
import { practice } from "./views/practice.js";
import { puzzles } from "./views/puzzles.js";
import { setup } from "./views/setup.js";
import { chosen, lang, LANGUAGES, t } from "./words.js";

/** @import { Choice, Desk } from "./desks.js" */
/** @import { Entry, Game } from "./game.js" */
/** @import { App, View, Wish } from "./views/view.d.ts" */

const TABS = {
  play: t("Play"),
  analyse: t("Analyse"),
  puzzles: t("Puzzles"),
  coach: t("Coach"),
  minmax: "Min-Max",
};
/** A view with an `example` shows that position in place of an empty or a finished board. @type {Record<string, {make: (app: App, wish: Wish) => View, desk: Desk, tab?: string, example?: string}>} */
const VIEWS = {
  play: { make: play, desk: "play" },
  analyse: { make: analyse, desk: "study" },
  minmax: { make: minmax, desk: "study", example: "4453" },
  setup: { make: setup, desk: "study", tab: "analyse" },
  puzzles: { make: puzzles, desk: "puzzles" },
  coach: { make: coach, desk: "drills" },
  drills: { make: drills, desk: "drills", tab: "coach" },
  repertoire: { make: repertoire, desk: "repertoire", tab: "coach" },
  practice: { make: practice, desk: "practice", tab: "coach" },
};

/** @type {{name: string, view: View, game: Game}} */
let shown;
let work = new AbortController();
/** The way to another view that is under way. A later one replaces it. @type {object | undefined} */
let journey;
const board = new BoardView((column) => attempt(() => shown.view.press(column)));
const sharing = button(t("Share"), () =>
  openShare(shown.view.shared?.() ?? { place: shown.game.place, more: restOf(shown.game) }),
);

/** @param {Entry} [entry] */
function refresh(entry = "replace") {
  if (journey) return;
  const { name, view, game } = shown;
  work.abort();
  work = new AbortController();
  const { signal } = work;
  writeAddress(queryOf(name, game.place, view.address?.() ?? restOf(game)), game.record.id, entry);
  remember(VIEWS[name].desk, game);
  showStatus(game.board);
  fill(byId("problem"));
  board.show(game.board);
  view.show(signal).catch((error) => signal.aborted || report(error, refresh));
}

/**
 * Goes to a view once its game is open. If that is refused, all stays as it is.
 * @type {(name: string, choice: Promise<Choice> | Choice, wish: Wish) => Promise<void>}
 */
async function arrive(name, choice, wish) {
  const { desk, example } = VIEWS[name];
  const own = (journey = {});
  document.body.ariaBusy = "true";
  // A move that the computer is about to make belongs to the position that is left.
  work.abort();
  let game;
  try {
    const wanted = await choice;
    game = await fetchGame(desk, wanted);
    if (example && (!game.end.pos || game.board.result) && !wanted.place && !wanted.id)
      game = await fetchGame(desk, { place: { pos: example } });
  } catch (error) {
    if (own === journey) throw error;
  } finally {
    if (own !== journey) game = undefined;
    else [journey, document.body.ariaBusy] = [undefined, null];
    if (shown && !game && !journey) refresh();
  }
  if (game) enter(name, game, wish);
}

/** @type {(name: string, game: Game, wish: Wish) => void} */
function enter(name, game, wish) {
  const { make, tab = name } = VIEWS[name];
  const isOtherView = shown?.name !== name;
  shown?.view.leave?.();
  const isShown = () => shown.game === game;
  game.onChange = (entry) => isShown() && refresh(entry);
  board.tell("");
  // A view that has been left can do nothing more.
  const view = make(
    {
      game,
      board,
      isShown,
      refresh: () => isShown() && refresh(),
      open: async (...how) => isShown() && open(...how),
    },
    wish,
  );
  shown = { name, view, game };
  fill(byId("panel"), ...view.panel);
  const tabs = Object.entries(TABS).map(([own, title]) =>
    button(title, () => open(own), { "aria-current": own === tab }),
  );
  fill(byId("views"), ...tabs);
  enable(sharing, !view.isBoardless);
  refresh(wish.entry ?? "push");
  if (isOtherView) scrollTo(0, 0);
}

/** @type {App["open"]} */
const open = (name, how = {}) => arrive(name, how, how);

/** Shows what an address and its entry in the history say. */
async function follow(query = location.search, state = history.state) {
  const { name: said, place, at, isOpened } = readAddress(new URLSearchParams(query));
  const name = Object.hasOwn(VIEWS, said) ? said : "play";
  const choose = async () => {
    const id = state?.root && name !== "play" ? adopt(state) : records.find(state?.id)?.id;
    return {
      id: id ?? (name === "play" && place ? await bookmarked(place) : undefined),
      place,
      at,
    };
  };
  try {
    await arrive(name, choose(), { isOpened, entry: "replace" });
  } catch (error) {
    if (!shown) await arrive(name, {}, { entry: "replace" }).catch(() => {});
    history.replaceState(state, "", query);
    report(error, () => follow(query, state));
  }
}

/** Another tab has changed a record. If it is on show here, it is opened again. @param {string} id */
function catchUp(id) {
  if (shown?.game.record.id !== id || journey) return;
  if (shown.view.canCatchUp)
    attempt(() => open(shown.name, { id, at: shown.game.board.pos, entry: "replace" }));
}

document.documentElement.lang = lang;
byId("views").ariaLabel = t("Views");
byId("table").ariaLabel = t("Board");
byId("side").ariaLabel = t("Controls");
byId("status").textContent = t("Loading…");
byId("foot").append(
  checkbox(t("Sound"), settings.sound.isOn, (isOn) => (settings.sound.isOn = isOn)),
  menu(t("Language"), Object.entries(LANGUAGES), lang, (tag) => {
    chosen.tag = tag;
    location.reload();
  }),
);
addEventListener("unsaved", () =>
  say(
    byId("warning"),
    t("The browser stores nothing more. Export your progress in Coach, or delete some past games."),
  ),
);
migrate();
const visitor = {
  open,
  place: () => shown?.game.place,
  refresh: () =>
    shown &&
    arrive(
      shown.name,
      { id: shown.game.record.id, at: shown.game.board.pos },
      { entry: "replace" },
    ),
};
fill(
  byId("tools"),
  button(t("Import"), () => openImport(visitor)),
  sharing,
);
listen(visitor, () => shown?.view);
addEventListener("popstate", () => follow());
// A page that comes back from the browser's cache has missed what happened meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && follow());
records.watch(catchUp);
follow();
