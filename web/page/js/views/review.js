/** A game's review: its verdicts, and a second try at each mistake. */

import { ask } from "../api.js";
import { attempt, box, button, card, enable, fill, h, live, reveal, row, say } from "../dom.js";
import { VERDICTS } from "../verdicts.js";
import { capital, lang, nameOf, percent, t, word } from "../words.js";
import { graph } from "./graph.js";

/** @import { Estimate, Judgement, Player, Review } from "../../../engine/api.d.ts" */
/** @import { Step } from "../game.js" */
/** @import { App } from "./view.d.ts" */

const TIME = 10_000;

/** @typedef {{step: Step, judged: Judgement | Estimate}} Point */

/** @param {Point["judged"]} judged */
function verdictOf(judged) {
  const { ply, player, move, verdict, note } = judged;
  const { name } = VERDICTS[verdict];
  const isGuess = "proven" in judged && !judged.proven;
  const remarks = [isGuess ? word("{verdict}, by estimate", { verdict: name }) : name, note].filter(
    Boolean,
  );
  const best = "best" in judged && !judged.best.includes(move) ? judged.best.join(", ") : "";
  const own = t("Move {ply}, {player}'s {move}: {remarks}.", {
    ply,
    player: nameOf(player),
    move,
    remarks: remarks.join("; "),
  });
  return best ? `${own} ${t("Best was {best}.", { best })}` : own;
}

/** @param {Review} review */
function accuracyOf({ accuracy, unsolved }) {
  const share = (/** @type {Player} */ player) =>
    `${nameOf(player)} ${accuracy[player] === null ? "–" : percent(accuracy[player])}`;
  const shares = `${share("red")}, ${share("yellow")}`;
  return unsolved
    ? t("Estimated accuracy: {shares}. Pale bars are moves without an exact score.", { shares })
    : t("Accuracy: {shares}.", { shares });
}

/**
 * @param {App} app
 * @param {(verdicts: Map<string, Point["judged"]>) => void} onVerdicts
 */
export function reviewer({ game, board, refresh }, onVerdicts) {
  const [body, said] = [h("div", { class: "fields one" }), live()];
  const element = card("", body);
  /** @type {{review: Review, points: Point[], lang: string} | undefined} */
  let done;
  /** The mistake that is being tried again. @type {Point | undefined} */
  let asked;
  /** @type {AbortController | undefined} */
  let work;

  /** Takes up the record's review that has most of the present line. */
  function recall() {
    const { line } = game;
    const shared = (/** @type {string} */ end) =>
      game.lineTo(end).filter((step, at) => step === line[at]).length;
    const [best] = Object.entries(game.record.reviews ?? {}).sort(
      ([one], [other]) => shared(other) - shared(one),
    );
    if (!best) return;
    const [steps, { review, lang }] = [game.lineTo(best[0]), best[1]];
    const pointOf = (/** @type {Point["judged"]} */ judged) =>
      steps.filter(({ ply }) => ply === judged.ply).map((step) => ({ step, judged }));
    done = { review, lang, points: [...review.estimates, ...review.moves].flatMap(pointOf) };
  }

  const start = () =>
    attempt(async () => {
      const [{ pos }, { opening }] = [game.end, game.record];
      work = new AbortController();
      draw();
      try {
        const review = await ask(
          "review",
          { ...game.place, pos, opening, time: TIME },
          work.signal,
        );
        game.change(({ reviews }) => ({
          reviews: { ...reviews, [pos]: { lang, review } },
          isKept: true,
        }));
      } finally {
        work = undefined;
        draw();
      }
      reveal(body.firstElementChild ?? body);
    });
  const isReviewed = () => game.record.reviews?.[game.end.pos]?.lang === lang;
  const want = () =>
    isReviewed() ? requestAnimationFrame(() => reveal(body.firstElementChild ?? body)) : start();
  const cancel = () => work?.abort();

  const mistakes = () =>
    done?.points.filter(({ judged }) => "best" in judged && VERDICTS[judged.verdict].isMistake) ??
    [];
  const isAsking = () => asked?.step.parent === game.current;

  /** @type {(point?: Point, ending?: string) => Promise<void>} */
  async function pose(point, ending = "") {
    asked = point;
    await (point ? game.go(() => point.step.parent) : refresh());
    if (!point) return say(said, ending);
    const { player, move, verdict } = point.judged;
    const values = { player: capital(nameOf(player)), move, verdict: VERDICTS[verdict].name };
    say(said, t("{player} played {move} here ({verdict}). Find a better move.", values));
  }

  /** @param {number} column */
  async function answer(column) {
    if (!game.board.legal[column]) return;
    const move = String(column + 1);
    const { played } = await ask("explain", { ...game.place, move, time: TIME });
    if (!asked || !isAsking()) return;
    const isRight = Boolean(
      played?.keeps || ("best" in asked.judged && asked.judged.best.includes(move)),
    );
    // A wrong move gets no reason, which would name the right one.
    board.judge(
      isRight,
      column,
      isRight || played?.keeping.length ? undefined : t("It is too hard to solve."),
    );
    if (isRight) await game.vary(move, isAsking);
  }

  function replaying() {
    const next = mistakes()[mistakes().findIndex(({ step }) => step === asked?.step) + 1];
    const label = asked ? t("Next mistake") : t("Replay the mistakes");
    return row(
      button(label, () => pose(next, t("That was the last.")), { "data-key": "replay" }),
      asked && button(t("Stop replaying"), () => pose()),
    );
  }

  function draw() {
    if (!asked) recall();
    const verdicts = new Map(done?.points.map(({ step, judged }) => [step.pos, judged]));
    onVerdicts(verdicts);
    const here = verdicts.get(game.current.pos);
    say(said, work ? t("Reviewing…") : here ? verdictOf(here) : "");
    const again = work
      ? button(t("Cancel"), cancel, { "data-key": "start" })
      : button(t("Review this line"), start, { "data-key": "start" });
    // The summary names the better move. In another language than the page's, the review is to be made again.
    const summary = done && !asked && done.lang === lang && h("p", {}, done.review.summary);
    fill(
      body,
      done && graph(game, done.points),
      done &&
        box(t("Review"), "", h("p", { class: "faint" }, accuracyOf(done.review)), said, summary),
      mistakes().length > 0 && replaying(),
      enable(again, work || (game.line.length > 1 && !isReviewed() && !asked)),
      !done && work && said,
    );
  }

  return { element, want, cancel, draw, answer, isAsking };
}
