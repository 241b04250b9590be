/** The present position, to take away. */

import { queryOf } from "./address.js";
import { ask } from "./api.js";
import { button, dialog, h } from "./dom.js";
import { t } from "./words.js";

/** @import { Shared } from "./views/view.d.ts" */

/** The picture has this many pixels to each of its units. */
const SCALE = 2;

/** A link opens in Analyse unless it names another view, and so leaves its reader's own game alone. @param {Shared} shared */
export async function openShare({ place, name = "analyse", more }) {
  const board = await ask("position", { ...place, picture: true });
  const image = h("img", { alt: t("The board") });
  image.src = URL.createObjectURL(new Blob([board.picture ?? ""], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(SCALE * image.width, SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await canvas.convertToBlob();
  const save = h(
    "a",
    { href: URL.createObjectURL(png), download: "quatre.png" },
    t("Save the picture"),
  );

  const said = h("p", { class: "faint", role: "status" });
  /** @type {(label: string, write: () => Promise<void>) => HTMLElement} */
  const copy = (label, write) =>
    button(label, async () => {
      said.textContent = t("The browser does not allow that here: copy it by hand.");
      await Promise.resolve()
        .then(write)
        .then(
          () => (said.textContent = t("Copied.")),
          () => {},
        );
    });
  const link = new URL(queryOf(name, board, more), location.href);
  const texts = [
    [t("Link"), t("Copy link"), link.href],
    [t("Moves"), t("Copy moves"), board.pos || "startpos"],
    ["FEN", t("Copy FEN"), board.fen],
  ];
  const fields = texts.map(([name, , value]) =>
    h("label", {}, name, h("input", { value, readonly: "" })),
  );
  const buttons = texts.map(([, label, value]) =>
    copy(label, () => navigator.clipboard.writeText(value)),
  );
  buttons.push(
    copy(t("Copy picture"), () =>
      navigator.clipboard.write([new ClipboardItem({ [png.type]: png })]),
    ),
  );
  const box = dialog(
    t("Share"),
    ...fields,
    h("div", { class: "row" }, ...buttons),
    said,
    h("div", { class: "row" }, image, save),
  );
  box.addEventListener("close", () => [image.src, save.href].forEach(URL.revokeObjectURL));
}
