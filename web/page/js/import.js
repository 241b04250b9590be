/** Positions, games and progress from elsewhere: pasted, dropped or opened. */

import { readAddress } from "./address.js";
import { ask } from "./api.js";
import { bringBack } from "./backup.js";
import { attempt, button, causeOf, dialog, fill, h, menu, reveal } from "./dom.js";
import { choose, listing, opened } from "./opened.js";
import { newId } from "./records.js";
import { sizeMenus } from "./sizes.js";
import { capital, t } from "./words.js";

/** @import { Request } from "../../engine/api.d.ts" */
/** @import { Source } from "./opened.js" */
/** @import { Visitor } from "./views/view.d.ts" */

/** The most bytes that the engine takes, with room for their escapes, and the most that are looked at. */
const [LARGEST, LARGEST_PROGRESS] = [800_000, 10_000_000];

/** Takes what was pasted or dropped on the page. @type {(app: Visitor, data: DataTransfer | null) => void} */
export function importFrom(app, data) {
  const sources = data?.files.length ? [...data.files] : [data?.getData("text") ?? ""];
  if (sources[0]) attempt(() => openImport(app)(sources));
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

/** What a text or a file holds. Progress is taken in at once. @type {(source: string | File, how: Request) => Promise<Source & {problems: string[], isProgress?: boolean, at?: string}>} */
async function readOne(source, how) {
  const [blob, name] = [new Blob([source]), source instanceof File ? source.name : ""];
  const nothing = { name, count: 0, games: [], problems: [] };
  try {
    const text = blob.size > LARGEST_PROGRESS ? "" : await decode(blob);
    if (await bringBack(text)) return { ...nothing, isProgress: true };
    if (blob.size > LARGEST)
      throw new Error(t("The page takes at most {size} kB.", { size: LARGEST / 1000 }));
    // A link is on the board that it names, or on the usual one.
    const { place: link, at } = readAddress(
      URL.canParse(text) ? new URL(text).searchParams : new URLSearchParams(),
    );
    const { pos, ...board } = link ?? {};
    const request = link ? { ...board, text: pos || "startpos" } : { ...how, text };
    let found = await ask("read", request);
    // What does not fit the board on show may be for the usual one.
    if (!found.count && !link && (how.size !== "7x6" || how.connect !== 4)) {
      const usual = await ask("read", { ...request, size: undefined, connect: undefined });
      if (usual.count) found = usual;
    }
    const { count, games, problems, standings } = found;
    return {
      name,
      count,
      games: games.map((game) => ({ ...game, id: newId() })),
      problems,
      standings: standings?.engines,
      at,
    };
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

/** Opens the dialog, and returns the function that reads into it. @param {Visitor} app */
export function openImport(app) {
  const text = h("textarea", { rows: 4, spellcheck: false, placeholder: "4453" });
  const file = h("input", { type: "file", multiple: "" });
  const found = h("div", { class: "fields one", "aria-live": "polite" }, ...listing(app));
  const { size = "7x6", connect = 4 } = app.place() ?? {};
  /** @type {Request} */
  const how = { size, connect };
  /** @type {(string | File)[]} */
  let last = [];
  const sizes = h("div");
  /** @param {Request} place */
  async function chooseBoard(place) {
    const board = await ask("position", place);
    Object.assign(how, { connect: undefined }, place);
    fill(sizes, sizeMenus({ ...board, isBoxed: board.start !== "" }, chooseBoard));
    if (last.length) await read(last);
  }
  fill(sizes, sizeMenus({ size, connect }, chooseBoard));
  const box = dialog(
    t("Import a position or a game"),
    h("label", {}, t("Moves, a FEN, a board, a link, PGN or a match's records"), text),
    h("label", {}, t("Or files"), file),
    h(
      "div",
      { class: "row" },
      button(t("Open"), () => read([text.value]), { class: "main" }),
      button(t("Set up by hand"), () => (box.close(), app.open("setup"))),
    ),
    found,
    readings(how, () => last.length && read(last)),
    sizes,
  );
  file.onchange = () => attempt(() => file.files?.length && read([...(file.files ?? [])]));

  /** @param {(string | File)[]} sources */
  async function read(sources) {
    last = sources;
    const results = [];
    for (const source of sources) results.push(await readOne(source, how));
    const games = results.flatMap((result) => result.games);
    const problems = results.flatMap(({ name, problems }) =>
      problems.map((problem) =>
        name ? t("{name}: {problem}", { name, problem }) : capital(problem),
      ),
    );
    const isProgress = results.some((result) => result.isProgress);
    const sourcesOfGames = results.filter(({ count }) => count > 0);
    const isFile = sources[0] instanceof File;
    if (games.length > (isFile ? 0 : 1) || (games.length && problems.length))
      Object.assign(opened, { sources: sourcesOfGames, scrolled: 0 });
    if (games.length === 1 && !problems.length && !isProgress)
      return choose(app, games[0], sourcesOfGames[0].at);
    // The view behind the dialog lists the files, and shows the progress.
    if (isProgress || games.length) await app.refresh();
    fill(
      found,
      isProgress && h("p", { class: "win" }, t("Your progress is back.")),
      ...problems.map((problem) => h("p", { class: "loss" }, problem)),
      ...(games.length
        ? listing(app)
        : [
            !isProgress &&
              !problems.length &&
              h("p", { class: "faint" }, t("No position was found.")),
          ]),
    );
    reveal(found);
  }
  return read;
}
