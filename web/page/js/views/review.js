/** A game's review: its graph, its verdicts, and a second try at each mistake. */

import { ask } from "../backend.js";
import { attempt, button, capital, card, fill, h } from "../dom.js";

/** @import { Judgement, Review } from "../../../engine/api.d.ts" */
/** @import { Step } from "../game.js" */
/** @import { App } from "./view.d.ts" */

const TIME = 10_000;
const MISTAKES = ["mistake", "blunder", "missed win"];

/** @typedef {{step: Step, judged: Judgement}} Point */

/**
 * @param {App} app
 * @param {(verdicts: Map<string, Judgement>) => void} onVerdicts
 */
export function reviewer({ game, refresh }, onVerdicts) {
  const body = h("div", { class: "fields one" });
  const said = h("p", { "aria-live": "polite" });
  /** @type {{review: Review, points: Point[], root: Step} | undefined} */
  let done;
  /** The mistake that is being tried again. @type {Point | undefined} */
  let asked;
  let isWorking = false;

  const start = () =>
    attempt(async () => {
      const [line, root] = [game.line, game.root];
      isWorking = true;
      draw();
      try {
        const review = await ask("review", {
          ...game.place,
          pos: line[line.length - 1].pos,
          time: TIME,
        });
        const steps = line.slice(line.length - review.moves.length);
        done = {
          review,
          root,
          points: review.moves.map((judged, index) => ({ step: steps[index], judged })),
        };
      } finally {
        isWorking = false;
        draw();
      }
    });

  const mistakes = () =>
    done?.points.filter(({ judged }) => MISTAKES.includes(judged.verdict)) ?? [];

  /** @param {Point | undefined} point */
  async function pose(point) {
    asked = point;
    await (point ? game.go(() => point.step.parent) : refresh());
    const { player, move, verdict } = point?.judged ?? {};
    said.textContent = player
      ? `${capital(player)} played ${move} here, a ${verdict}. Find a better move.`
      : "That was the last.";
  }

  /** @param {string} move */
  async function answer(move) {
    const { played, text } = await ask("explain", { ...game.place, move });
    if (played?.keeps) await game.play(move);
    said.textContent = `${played?.keeps ? "Right!" : "Try again."} ${text}`;
  }

  /** @param {Point[]} points */
  function graph(points) {
    const most = Math.max(1, ...points.map(({ judged }) => Math.abs(judged.after)));
    const bar = (/** @type {Point} */ { step, judged }) => {
      const forRed = judged.player === "red" ? judged.after : -judged.after;
      const leader = forRed > 0 ? "red" : forRed < 0 ? "yellow" : "";
      const height = h("i", { class: leader });
      height.style.setProperty("--share", String(Math.sqrt(Math.abs(forRed) / most)));
      const title = `Move ${judged.ply}, ${judged.verdict}: ${leader ? `${leader} wins` : "a draw"}`;
      const attributes = {
        title,
        "aria-label": title,
        "aria-current": step === game.current,
        "data-key": step.pos,
      };
      return button(height, () => game.go(() => step), attributes);
    };
    return h(
      "div",
      { class: "graph", role: "group", "aria-label": "The result after each move" },
      ...points.map(bar),
    );
  }

  /** @type {(review: Review, points: Point[]) => (HTMLElement | false)[]} */
  function findings({ summary, accuracy, unsolved }, points) {
    const share = (/** @type {number | null} */ part) =>
      part === null ? "–" : `${Math.round(100 * part)}%`;
    const left = unsolved ? ` The first ${unsolved} moves are too hard to solve.` : "";
    const next = mistakes()[asked ? mistakes().indexOf(asked) + 1 : 0];
    return [
      points.length > 0 && graph(points),
      h("p", {}, summary + left),
      h(
        "p",
        { class: "faint" },
        `Accuracy: red ${share(accuracy.red)}, yellow ${share(accuracy.yellow)}.`,
      ),
      mistakes().length > 0 &&
        button(asked ? "Next mistake" : "Replay the mistakes", () => pose(next), {
          "data-key": "replay",
        }),
    ];
  }

  function draw() {
    if (done?.root !== game.root) done = asked = undefined;
    const verdicts = new Map(done?.points.map(({ step, judged }) => [step.pos, judged]));
    onVerdicts(verdicts);
    const { player, move, verdict, note, best } = verdicts.get(game.current.pos) ?? {};
    const better = move && !best?.includes(move) ? ` Best was ${best?.join(" or ")}.` : "";
    said.textContent = player
      ? `${capital(player)}'s ${move}: ${verdict}${note ? `; it ${note}` : ""}.${better}`
      : "";
    const isReviewed = verdicts.has(game.line[game.line.length - 1].pos);
    const again = button(isWorking ? "Reviewing…" : "Review this line", start, {
      "data-key": "start",
    });
    again.disabled = isWorking || game.line.length < 2;
    fill(body, ...(done ? findings(done.review, done.points) : []), !isReviewed && !asked && again);
  }

  const isAsking = () => asked?.step.parent === game.current;
  return { element: card("Review", body, said), start, draw, answer, isAsking };
}
