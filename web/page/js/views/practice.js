/** Any position, played out against a defence that varies. A move that gives the result away is tried again. */

import { ask, seed } from "../api.js";
import {
  box,
  button,
  card,
  checkbox,
  enable,
  fill,
  h,
  live,
  menu,
  pause,
  row,
  say,
} from "../dom.js";
import { placeOf } from "../game.js";
import * as overlays from "../overlays.js";
import { bestRun, practised } from "../progress.js";
import { rulesCard } from "../rules.js";
import { settings } from "../settings.js";
import { capital, nameOf, other, t } from "../words.js";

/** @import { Player } from "../../../engine/api.d.ts" */
/** @import { App, View } from "./view.d.ts" */

const [REPLY_TIME, TIME] = [450, 10_000];

/** @type {(app: App) => View} */
export function practice({ game, board, open, refresh }) {
  const [said, rules, score] = [live(), rulesCard(), h("p", { class: "faint" })];
  const { opening } = game.record;
  const start = game.line[opening];
  const isOwnTurn = () => game.board.mover === game.record.side;
  let work = new AbortController().signal;
  /** The last move that was refused. @type {string | undefined} */
  let slip;

  /** @param {Player | undefined} side */
  const restart = (side) =>
    open("practice", { place: placeOf(game.board, start.pos), about: { side } });

  /** Only a run from the usual empty board, played here without help, can be a best. */
  function drawScore() {
    const { side, size, connect, slips = 0, isHelped } = game.record;
    const count = game.board.steps.slice(opening).filter(({ player }) => player === side).length;
    const isRun = !start.pos && size === "7x6" && connect === 4 && side === game.board.first;
    if (isRun && !slips && !isHelped) practised(count);
    const best = isRun ? t("Your best run without help: {best}.", { best: bestRun() }) : "";
    say(score, `${t("Good moves: {count}. Slips: {slips}.", { count, slips })} ${best}`);
  }

  /** Shows the plan, or the move where there is none or a hint is wanted. @param {boolean} isHint */
  async function guide(isHint) {
    const request = { ...game.place, plan: game.record.plan ?? undefined, time: TIME };
    const { move, plan } = await ask("guide", request, work);
    game.change(() => ({ plan, isHelped: true }));
    const shown = settings.practice.plan ? plan : null;
    board.mark({
      marks: overlays.digits(shown, game.board),
      heads: isHint || !plan ? overlays.hint(move, game.board) : [],
    });
    rules.show(shown);
    if (settings.practice.plan && !plan)
      say(said, t("There is no plan yet. The move to remember is {move}.", { move }));
  }

  /** @param {AbortSignal} signal */
  async function chooseSide(signal) {
    const { result } = await ask("analyse", game.place, signal);
    const { mover } = game.board;
    game.change(() => ({ side: result === "loss" ? other(mover) : mover }));
  }

  const hinting = button(t("Hint"), () => guide(true));
  const asking = button(t("Why not?"), async () => {
    game.change(() => ({ isHelped: true }));
    const { pos } = await ask("position", { ...game.place, play: slip });
    await open("analyse", { place: placeOf(game.board, pos) });
  });
  /** @type {Player[]} */
  const colours = ["red", "yellow"];
  const sides = h("div");
  return {
    panel: [
      card(
        "",
        row(
          hinting,
          asking,
          button(t("Start again"), () => restart(game.record.side)),
        ),
        checkbox(
          t("Show the plan"),
          settings.practice.plan,
          (isOn) => ((settings.practice.plan = isOn), refresh()),
        ),
        box(t("Practice"), "short", said),
        score,
        row(
          sides,
          button(t("Back to the coach"), () => open("coach")),
        ),
      ),
      rules.element,
    ],
    address: () => ({}),
    async press(column) {
      if (!isOwnTurn() || !game.board.legal[column]) return;
      const [move, signal] = [String(column + 1), work];
      const { keeps } = await ask("practise", { ...game.place, move, time: TIME }, signal);
      if (keeps && slip) board.tell("");
      if (keeps) return game.play(move, { isWanted: () => !signal.aborted });
      slip = move;
      game.change(({ slips = 0 }) => ({ slips: slips + 1 }));
      board.judge(false, column, t("That gives it away. Try again."));
      enable(asking, true);
      drawScore();
    },
    async show(signal) {
      [work, slip] = [signal, undefined];
      enable(asking, false);
      if (!settings.practice.plan) rules.show();
      const { result } = game.board;
      if (!game.record.side && !result) await chooseSide(signal);
      const { side = "red" } = game.record;
      fill(
        sides,
        menu(
          t("You play"),
          colours.map((own) => [own, capital(nameOf(own))]),
          side,
          (own) => restart(/** @type {Player} */ (own)),
        ),
      );
      enable(hinting, isOwnTurn() && !result);
      drawScore();
      if (result) return (board.end(result, game.record.side), say(said, t("The game is over.")));
      if (isOwnTurn()) {
        say(
          said,
          t("Your move, as {player}. Keep the best result that there is.", {
            player: nameOf(side),
          }),
        );
        return settings.practice.plan && guide(false);
      }
      say(said, t("The computer is thinking…"), true);
      if (settings.practice.plan)
        board.mark({ marks: overlays.digits(game.record.plan, game.board) });
      const request = { ...game.place, seed: seed(), time: TIME };
      const [{ reply }] = await Promise.all([
        ask("practise", request, signal),
        pause(REPLY_TIME, signal),
      ]);
      if (reply) await game.play(reply, { isWanted: () => !signal.aborted });
    },
  };
}
