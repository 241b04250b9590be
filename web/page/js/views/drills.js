/** The positions in which the player went wrong, posed again. */

import { ask } from "../api.js";
import { button, card, h, live, row, say } from "../dom.js";
import { dueDrills, keepDrills, keyOf, now } from "../progress.js";
import { lang, nameOf, t } from "../words.js";

/** @import { App, View } from "./view.d.ts" */

const DAY = 86_400;

/** @param {number} seconds */
function fromNow(seconds) {
  const format = new Intl.RelativeTimeFormat(lang);
  const days = Math.round(seconds / DAY);
  return days ? format.format(days, "day") : format.format(Math.round(seconds / 60), "minute");
}

/** @type {(app: App) => View} */
export function drills(app) {
  const { game } = app;
  const [task, said] = [h("p"), live()];
  /** @type {ReturnType<typeof dueDrills>[number] | undefined} */
  let drill = dueDrills()[0];
  let isSolved = false;

  /** Takes the drill after this one, so that one can be skipped. */
  function next() {
    const due = dueDrills();
    const at = due.findIndex((other) => drill && keyOf(other) === keyOf(drill));
    [drill, isSolved] = [due[(at + 1) % due.length], false];
    say(said, "");
    app.refresh();
  }

  return {
    panel: [
      card(
        t("Drills"),
        row(
          button(t("Back to the coach"), () => app.open("coach")),
          button(t("Next drill"), next, { class: "main" }),
        ),
        task,
        said,
      ),
    ],
    async press(column) {
      if (!drill || isSolved || !game.board.legal[column]) return;
      const [move, posed] = [String(column + 1), drill];
      const answer = await ask("drill", { drill, move, now: now() });
      // Another press, or the next drill, has come first.
      if (drill !== posed) return;
      [drill, isSolved] = [answer.drill, answer.right];
      keepDrills([drill]);
      // A wrong move gets no reason, which would name the right one.
      if (!isSolved) return say(said, t("Not that one."));
      const [again, place] = [
        t("It returns {when}.", { when: fromNow(drill.due - now()) }),
        game.place,
      ];
      const isShown = () => drill === answer.drill;
      await game.play(move, "replace", isShown);
      if (!isShown()) return;
      say(said, `${t("Right!")} ${again}`);
      const { text } = await ask("explain", { ...place, move });
      if (isShown()) said.append(` ${text}`);
    },
    async show() {
      if (!drill || isSolved) return say(task, drill ? "" : t("No drill is due."));
      const { pos, size, connect } = drill;
      if (keyOf(game.board) !== keyOf(drill)) return game.load({ pos, size, connect }, "replace");
      say(
        task,
        t("You went wrong here. Find a good move for {player}.", {
          player: nameOf(game.board.mover),
        }),
      );
    },
  };
}
