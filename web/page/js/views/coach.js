/** A player's habits, and the ways to the exercises. */

import { ask } from "../api.js";
import { exported } from "../backup.js";
import { button, card, enable, fill, h, live, row, say } from "../dom.js";
import { placeOf } from "../game.js";
import { openImport } from "../import.js";
import { opened } from "../opened.js";
import { drills, dueDrills, keepDrills, ownGames } from "../progress.js";
import { t } from "../words.js";

/** @import { Coaching } from "../../../engine/api.d.ts" */
/** @import { App, View, Wish } from "./view.d.ts" */

const TIME = 10_000;
/** The most games that the engine takes. */
const MOST_GAMES = 1000;

function download() {
  const blob = new Blob([JSON.stringify(exported())], { type: "application/json" });
  h("a", { href: URL.createObjectURL(blob), download: "quatre-progress.json" }).click();
}

/** @type {(app: App, wish: Wish) => View} */
export function coach(app, wish) {
  const [said, due] = [live(), h("p")];
  const findings = h("div", { class: "fields one boardless" });
  const drilling = button(t("Start the drills"), () => app.open("drills", { place: {} }), {
    class: "main",
  });

  function drawDrills() {
    const [count, all] = [dueDrills().length, drills.all().length];
    say(
      due,
      all
        ? t("Due now: {count} of {all}.", { count, all })
        : t("Each of your mistakes becomes a drill, which returns at growing intervals."),
    );
    enable(drilling, count);
  }

  /** @param {Coaching} coaching */
  const listed = ({ habits, openings }) => [
    ...habits.map(({ text, advice }) =>
      h("p", { class: "habit" }, text, h("span", { class: "faint" }, advice)),
    ),
    ...openings.map((slip) =>
      button(slip.text, () => app.open("analyse", { place: placeOf(slip) }), {
        class: "plain",
      }),
    ),
  ];

  return {
    panel: [
      card(wish.isOpened ? t("Habits in the opened games") : t("Your habits"), said, findings),
      card(t("Drills"), due, drilling),
      card(
        t("Practice"),
        h(
          "p",
          {},
          t(
            "Red can win from the first move. Learn the strategy position by position, or play it against a defence that varies.",
          ),
        ),
        row(
          button(t("Learn the strategy"), () => app.open("repertoire", { place: {} })),
          button(t("Practise"), () => app.open("practice", { place: {} })),
        ),
      ),
      card(
        t("Progress"),
        row(
          button(t("Export"), download),
          button(t("Bring back"), () =>
            openImport({ open: app.open, refresh: app.refresh, place: () => undefined }),
          ),
        ),
      ),
    ],
    isBoardless: true,
    press() {},
    address: () => /** @type {Record<string, string>} */ (wish.isOpened ? { opened: "" } : {}),
    async show(signal) {
      const games = wish.isOpened
        ? opened.coached.slice(0, MOST_GAMES)
        : ownGames().slice(0, MOST_GAMES);
      drawDrills();
      if (!games.length)
        return say(said, t("Finish a game against the computer, or import a file of games."));
      say(said, t("Looking…"), true);
      const coaching = await ask("coach", { games, time: TIME }, signal);
      const rest = coaching.games < games.length ? t("There was no time for the other games.") : "";
      say(said, `${coaching.summary} ${rest}`);
      const keep = () => (keepDrills(coaching.drills), drawDrills(), offer.remove());
      // The games of a file may be somebody else's.
      const offer = button(t("Make drills of these mistakes"), keep);
      fill(findings, ...listed(coaching), coaching.drills.length > 0 && offer);
      if (!wish.isOpened) keep();
    },
  };
}
