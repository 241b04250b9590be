/** The list of the games and studies that are kept. */

import { button, card, fill, h } from "./dom.js";
import { levelName } from "./levels.js";
import * as records from "./records.js";
import { lang, nameOf, t, word } from "./words.js";

/** @import { GameRecord } from "./records.js" */
/** @import { App } from "./views/view.d.ts" */

/** @param {GameRecord} record */
function ending({ played, result, side, level }) {
  if (played === undefined || result === "over") return "";
  if (!result) return word("not finished");
  if (result === "draw") return word("a draw");
  if (!level) return word("{player} won", { player: nameOf(result) });
  return result === side ? word("you won") : word("you lost");
}

/** What a record is called until it is given a name. @param {GameRecord} record */
export function usualName({ played, level }) {
  if (played === undefined) return t("A study");
  if (level === undefined) return t("A game");
  return level ? t("Against {level}", { level: levelName(level) }) : t("Two players");
}

/** @param {App} app */
export function pastGames({ game, open }) {
  const list = h("div", { class: "games past" });
  const dates = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });

  /** @param {GameRecord} record */
  function line(record) {
    const { id, time, played, result } = record;
    const title = [record.name || usualName(record), ending(record)].filter(Boolean).join(", ");
    const label = h(
      "span",
      {},
      title,
      time > 0 && h("small", { class: "faint" }, dates.format(time)),
    );
    const remove = () =>
      confirm(t("Delete “{title}” for good?", { title })) && (records.remove(id), draw());
    return [
      button(label, () => open(played !== undefined && !result ? "play" : "analyse", { id }), {
        "data-key": id,
        "aria-current": id === game.record.id,
      }),
      button("×", remove, {
        "aria-label": t("Delete “{title}”", { title }),
        "data-key": `delete ${id}`,
      }),
    ];
  }

  function draw() {
    const all = records.all();
    fill(
      list,
      ...all.flatMap(line),
      !all.length && h("p", { class: "faint" }, t("Your games and studies will be kept here.")),
    );
  }
  draw();
  return { element: card(t("Past games"), list), draw };
}
