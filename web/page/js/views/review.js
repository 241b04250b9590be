/** A game's review: its verdicts, and a second try at each mistake. */

import { ask } from "../api.js";
import { attempt, button, card, fill, h, live, row, say } from "../dom.js";
import { VERDICTS } from "../verdicts.js";
import { capital, nameOf, percent, t, word } from "../words.js";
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
export function reviewer({ game, refresh }, onVerdicts) {
  const body = h("div", { class: "fields one" });
  const said = live();
  /** @type {{review: Review, points: Point[], root: Step} | undefined} */
  let done;
  /** The mistake that is being tried again. @type {Point | undefined} */
  let asked;
  /** @type {AbortController | undefined} */
  let work;

  const start = () =>
    attempt(async () => {
      const { line, root, end } = game;
      work = new AbortController();
      draw();
      try {
        const review = await ask(
          "review",
          { ...game.place, pos: end.pos, time: TIME },
          work.signal,
        );
        const all = [...review.estimates, ...review.moves];
        done = {
          review,
          root,
          points: all.map((judged, index) => ({ step: line[index + 1], judged })),
        };
      } finally {
        work = undefined;
        draw();
      }
    });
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

  /** @param {string} move */
  async function answer(move) {
    if (!game.board.legal[Number(move) - 1]) return;
    const { played, text } = await ask("explain", { ...game.place, move, time: TIME });
    if (!asked || !isAsking()) return;
    const isRight = played?.keeps || ("best" in asked.judged && asked.judged.best.includes(move));
    const denial = played?.keeping.length ? t("Not that one.") : t("It is too hard to solve.");
    if (isRight) await game.play(move, "push", isAsking);
    say(said, `${isRight ? t("Right!") : denial} ${text}`);
  }

  function replaying() {
    const next = mistakes()[asked ? mistakes().indexOf(asked) + 1 : 0];
    const label = asked ? t("Next mistake") : t("Replay the mistakes");
    return row(
      button(label, () => pose(next, t("That was the last.")), { "data-key": "replay" }),
      asked && button(t("Stop replaying"), () => pose()),
    );
  }

  function draw() {
    if (done?.root !== game.root) done = asked = undefined;
    const verdicts = new Map(done?.points.map(({ step, judged }) => [step.pos, judged]));
    onVerdicts(verdicts);
    const here = verdicts.get(game.current.pos);
    say(said, work ? t("Reviewing…") : here ? verdictOf(here) : "");
    const again = work
      ? button(t("Cancel"), cancel, { "data-key": "start" })
      : button(t("Review this line"), start, { "data-key": "start" });
    again.disabled = game.line.length < 2;
    fill(
      body,
      done && graph(game, done.points),
      // It names the better move.
      done && !asked && h("p", {}, done.review.summary),
      done && h("p", { class: "faint" }, accuracyOf(done.review)),
      mistakes().length > 0 && replaying(),
      !verdicts.has(game.end.pos) && !asked && again,
    );
  }

  return { element: card(t("Review"), body, said), start, cancel, draw, answer, isAsking };
}
