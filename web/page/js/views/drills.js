/** Positions that are posed again at growing intervals: the player's own mistakes, and the entries of the built-in strategy. */

import { ask } from "../api.js";
import { box, button, card, enable, h, live, row, say } from "../dom.js";
import { placeOf } from "../game.js";
import * as overlays from "../overlays.js";
import * as progress from "../progress.js";
import { rulesCard } from "../rules.js";
import { lang, nameOf, percent, t } from "../words.js";

/** @import { Drill, Plan } from "../../../engine/api.d.ts" */
/** @import { Entry } from "../game.js" */
/** @import { App, View } from "./view.d.ts" */

/**
 * @typedef {object} Course
 * @property {string} name The name of its view.
 * @property {typeof progress.drills} shelf
 * @property {(player: string) => string} task
 * @property {(after?: Drill) => Promise<{next: Drill | null, plan?: Plan | null, share: string}>} stock The next drill, and how far the player is.
 * @property {(drill: Drill, move: string, plan?: Plan | null) => Promise<{text: string, plan?: Plan | null}>} reason
 */

const DAY = 86_400;

/** @param {number} seconds */
function fromNow(seconds) {
  const format = new Intl.RelativeTimeFormat(lang);
  const days = Math.round(seconds / DAY);
  return days ? format.format(days, "day") : format.format(Math.round(seconds / 60), "minute");
}

/** @type {(app: App) => View} */
export const drills = (app) =>
  drilling(app, {
    name: "drills",
    shelf: progress.drills,
    task: (player) => t("You went wrong here. Find a good move for {player}.", { player }),
    async stock(after) {
      // The drill after this one is next, so that one can be skipped.
      const due = progress.dueDrills();
      const at = due.findIndex((other) => after && progress.keyOf(other) === progress.keyOf(after));
      const share = t("Due now: {count} of {all}.", {
        count: due.length,
        all: progress.drills.all().length,
      });
      return { next: due[(at + 1) % due.length] ?? null, share };
    },
    reason: (drill, move) => ask("explain", { ...placeOf(drill), move }),
  });

/** @type {(app: App) => View} */
export const repertoire = (app) =>
  drilling(app, {
    name: "repertoire",
    shelf: progress.repertoire,
    task: (player) => t("What does the winning strategy play here for {player}?", { player }),
    async stock() {
      const { learnt, entries, next, plan } = await ask("repertoire", {
        drills: progress.repertoire.all(),
        now: progress.now(),
      });
      return {
        next,
        plan,
        share: t("Learnt: {learnt} of {entries} ({share}).", {
          learnt,
          entries,
          share: percent(learnt / entries),
        }),
      };
    },
    reason: async (_drill, _move, plan) => ({ text: "", plan }),
  });

/** @type {(app: App, course: Course) => View} */
function drilling({ game, board, open, isShown }, course) {
  const [task, said, share] = [h("p"), live(), h("p", { class: "faint" })];
  const [posed, rules] = [game.record.drill, rulesCard()];
  const isPosed = () => posed?.pos === game.board.pos;
  let isJudging = false;

  /** @param {Entry} entry */
  async function next(entry) {
    const { next: drill, plan } = await course.stock(posed);
    if (drill) await open(course.name, { place: placeOf(drill), about: { drill, plan }, entry });
    else say(task, t("No drill is due."));
  }

  /** @type {(drill: Drill, column: number) => Promise<void>} */
  async function judge(drill, column) {
    const [move, now] = [String(column + 1), progress.now()];
    const answer = await ask("drill", { drill, move, now });
    course.shelf.put(progress.keyOf(drill), answer.drill);
    game.change(() => ({ drill: answer.drill }));
    if (!isShown()) return;
    board.judge(answer.right, column);
    enable(helping, !answer.right);
    // A wrong move gets no reason, which would name the right one.
    if (!answer.right) return say(said, t("Try another column."));
    await game.play(move, { isWanted: isPosed });
    say(said, t("It returns {when}.", { when: fromNow(answer.drill.due - now) }));
    const { text, plan } = await course.reason(drill, move, game.record.plan);
    said.append(` ${text}`);
    rules.show(plan);
    if (isShown()) board.mark({ marks: overlays.digits(plan, game.board) });
  }

  const helping = button(t("Show the move"), () =>
    board.mark({ heads: overlays.hint(posed?.answers[0] ?? "", game.board) }),
  );
  const buttons = row(
    enable(helping, false),
    button(t("Next drill"), () => next("push"), { class: "main" }),
  );
  return {
    panel: [
      card(
        "",
        buttons,
        box(t("Drills"), "", task, said),
        share,
        button(t("Back to the coach"), () => open("coach")),
      ),
      rules.element,
    ],
    address: () => ({}),
    shared: () => posed && { place: placeOf(posed) },
    press(column) {
      const { drill } = game.record;
      if (!drill || isJudging || !isPosed() || !game.board.legal[column]) return;
      isJudging = true;
      return judge(drill, column).finally(() => (isJudging = false));
    },
    async show() {
      if (!posed || (!isPosed() && !isJudging)) await next("replace");
      else say(task, isPosed() ? course.task(nameOf(game.board.mover)) : "");
      say(share, (await course.stock()).share);
    },
  };
}
