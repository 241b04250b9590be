/** Positions, games and progress from elsewhere: pasted, dropped or opened. */

import { readAddress } from "./address.js";
import { ask } from "./api.js";
import { button, causeOf, dialog, fill, h, menu } from "./dom.js";
import { choose, listing, opened } from "./opened.js";
import { bringBack } from "./progress.js";
import { capital, t } from "./words.js";

/** @import { Request } from "../../engine/api.d.ts" */
/** @import { Source } from "./opened.js" */
/** @import { App } from "./views/view.d.ts" */

/** The most bytes that the engine takes, with room for their escapes, and the most that are looked at. */
const [LARGEST, LARGEST_PROGRESS] = [800_000, 10_000_000];

/** Takes what was pasted or dropped on the page. @type {(app: App, data: DataTransfer | null) => void} */
export function importFrom(app, data) {
  const sources = data?.files.length ? [...data.files] : [data?.getData("text") ?? ""];
  if (sources[0]) openImport(app)(sources);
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

/** What a text or a file holds. Progress is taken in at once. @type {(source: string | File, how: Request) => Promise<Source & {problems: string[], isProgress?: boolean}>} */
async function readOne(source, how) {
  const [blob, name] = [new Blob([source]), source instanceof File ? source.name : ""];
  const nothing = { name, count: 0, games: [], problems: [] };
  try {
    const text = blob.size > LARGEST_PROGRESS ? "" : await decode(blob);
    if (await bringBack(text)) return { ...nothing, isProgress: true };
    if (blob.size > LARGEST)
      throw new Error(t("The page takes at most {size} kB.", { size: LARGEST / 1000 }));
    // A link is on the board that it names, or on the usual one.
    const { place: link, end } = readAddress(
      URL.canParse(text) ? new URL(text).searchParams : new URLSearchParams(),
    );
    const board = link ? { size: link.size, connect: link.connect } : {};
    const { count, games, problems, standings } = await ask("read", {
      ...how,
      ...board,
      text: end ?? text,
    });
    if (link && games[0]) games[0].first = link.first ?? "red";
    return { name, count, games, problems, standings: standings?.engines };
  } catch (error) {
    return { ...nothing, problems: [causeOf(error)] };
  }
}

/** Menus that settle what can be read in two ways. @type {(how: Request, onChange: () => unknown) => HTMLElement} */
function readings(how, onChange) {
  /** @type {(label: string, field: "notation" | "input", options: [string, string][]) => HTMLElement} */
  const choice = (label, field, options) =>
    menu(
      label,
      [["", t("Automatic")], ...options],
      "",
      (value) => ((how[field] = value || undefined), onChange()),
    );
  return h(
    "div",
    { class: "fields" },
    choice(t("Columns count from"), "notation", [
      ["1-7", "1"],
      ["0-6", "0"],
    ]),
    choice(t("Read it as"), "input", [
      ["moves", t("Moves")],
      ["scored", t("Moves and a score")],
      ["rows-down", t("Rows, from the top")],
      ["rows-up", t("Rows, from the bottom")],
      ["columns-down", t("Columns, from the top")],
      ["columns-up", t("Columns, from the bottom")],
    ]),
  );
}

/** Opens the dialog, and returns the function that reads into it. @param {App} app */
export function openImport(app) {
  const text = h("textarea", { rows: 4, spellcheck: false, placeholder: "4453" });
  const file = h("input", { type: "file", multiple: "" });
  const found = h("div", { class: "fields one", "aria-live": "polite" }, ...listing(app));
  /** @type {Request} */
  const how = { size: app.game.place.size, connect: app.game.place.connect };
  /** @type {(string | File)[]} */
  let last = [];
  const box = dialog(
    t("Import a position or a game"),
    h("label", {}, t("Moves, a FEN, a board, a link, PGN or a match's records"), text),
    h("label", {}, t("Or files"), file),
    readings(how, () => last.length && read(last)),
    h(
      "div",
      { class: "row" },
      button(t("Open"), () => read([text.value]), { class: "main" }),
      button(t("Set up by hand"), () => (box.close(), app.open("setup"))),
    ),
    found,
  );
  file.onchange = () => file.files?.length && read([...file.files]);

  /** @param {(string | File)[]} sources */
  async function read(sources) {
    last = sources;
    const results = [];
    for (const source of sources) results.push(await readOne(source, how));
    const games = results.flatMap((result) => result.games);
    const problems = results.flatMap(({ name, problems }) =>
      problems.map((problem) => (name ? `${name}: ${problem}` : capital(problem))),
    );
    const isProgress = results.some((result) => result.isProgress);
    if (games.length === 1 && !problems.length && !isProgress) return choose(app, games[0]);
    if (games.length) opened.sources = results.filter(({ count }) => count > 0);
    if (isProgress) app.refresh();
    fill(
      found,
      isProgress && h("p", { class: "win" }, t("Your progress is back.")),
      ...problems.map((problem) => h("p", { class: "loss" }, problem)),
      ...(games.length
        ? listing(app)
        : [!isProgress && h("p", { class: "faint" }, t("No position was found."))]),
    );
    found.scrollIntoView({ block: "nearest" });
  }
  return read;
}
