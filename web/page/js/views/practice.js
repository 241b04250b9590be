/** Winning from the first move, against a defence that varies, for as long as the win is kept. */

import { ask, seed } from "../api.js";
import { button, card, h, live, pause, row, say } from "../dom.js";
import { logbook } from "../progress.js";
import { t } from "../words.js";

/** @import { App, View } from "./view.d.ts" */

const [REPLY_TIME, TIME] = [450, 10_000];

/** @type {(app: App) => View} */
export function practice(app) {
  const { game } = app;
  const [said, score] = [live(), h("p", { class: "faint" })];
  const isOwnTurn = () => game.board.mover === "red";

  /** Without the whole book, the result may not be known in time. @param {AbortSignal} signal */
  const isWon = async (signal) =>
    (await ask("analyse", { ...game.place, time: 300 }, signal)).upper > 0;

  /** @param {number} count */
  function drawScore(count) {
    logbook.practice = Math.max(logbook.practice, count);
    say(
      score,
      t("Moves that kept the win: {count}. Your best: {best}.", { count, best: logbook.practice }),
    );
  }

  const buttons = row(
    button(t("Back to the coach"), () => app.open("coach")),
    button(t("Start again"), () => game.load({}), { class: "main" }),
  );
  return {
    panel: [card(t("Practice"), buttons, said, score)],
    press: (column) => game.play(String(column + 1), "replace", isOwnTurn),
    async show(signal) {
      const { parent, move } = game.current;
      const count = Math.floor(game.board.steps.length / 2);
      // An address may name any position.
      const isFit =
        game.board.size === "7x6" &&
        game.board.connect === 4 &&
        !game.board.start &&
        (!isOwnTurn() || (!game.board.result && (await isWon(signal))));
      if (!isFit) return game.load({}, "replace");
      drawScore(count);
      if (isOwnTurn() || !parent)
        return say(
          said,
          count ? t("You still have the win. Your move.") : t("Find the first move that wins."),
        );
      say(said, t("The computer is thinking…"), true);
      const request = { ...game.place, pos: parent.pos, move, time: TIME };
      const [{ keeps, reply }] = await Promise.all([
        ask("practise", { ...request, seed: seed() }, signal),
        pause(REPLY_TIME, signal),
      ]);
      if (reply) return game.play(reply, "replace", () => !signal.aborted);
      drawScore(count + Number(keeps));
      if (keeps) return say(said, t("You have won, without a slip."));
      say(said, `${t("The win is gone.")} ${(await ask("explain", request, signal)).text}`);
    },
  };
}
