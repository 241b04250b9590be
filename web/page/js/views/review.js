/** A game's review: its graph, its verdicts, and a second try at each mistake. */

import { ask } from "../backend.js";
import { byColour, inWords } from "../chances.js";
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
  /** @type {{review: Review, points: Point[], line: Step[], root: Step} | undefined} */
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
          line,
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

  /** @type {(step: Step, forRed: number, title: string, style?: string) => HTMLElement} */
  function bar(step, forRed, title, style = "") {
    const height = h("i", { class: `${forRed > 0 ? "red" : forRed < 0 ? "yellow" : ""} ${style}` });
    height.style.setProperty("--share", String(Math.abs(forRed)));
    const attributes = {
      title,
      "aria-label": title,
      "aria-current": step === game.current,
      "data-key": step.pos,
    };
    return button(height, () => game.go(() => step), attributes);
  }

  /** @type {(review: Review, points: Point[], line: Step[]) => HTMLElement} */
  function graph({ estimates }, points, line) {
    const most = Math.max(1, ...points.map(({ judged }) => Math.abs(judged.after)));
    const estimated = estimates.map(({ ply, player, chances }, index) => {
      const shares = byColour(chances, player);
      const step = line[line.length - points.length - estimates.length + index];
      return bar(
        step,
        (shares[0] - shares[2]) / 100,
        `Move ${ply}. ${inWords(shares)}`,
        "estimated",
      );
    });
    const solved = points.map(({ step, judged }) => {
      const forRed = judged.player === "red" ? judged.after : -judged.after;
      const result = forRed > 0 ? "red wins" : forRed < 0 ? "yellow wins" : "a draw";
      const share = Math.sign(forRed) * Math.sqrt(Math.abs(forRed) / most);
      return bar(step, share, `Move ${judged.ply}, ${judged.verdict}: ${result}`);
    });
    return h(
      "div",
      { class: "graph", role: "group", "aria-label": "The result after each move" },
      ...estimated,
      ...solved,
    );
  }

  /** @type {(review: Review, points: Point[], line: Step[]) => (HTMLElement | false)[]} */
  function findings(review, points, line) {
    const { summary, accuracy, unsolved } = review;
    const share = (/** @type {number | null} */ part) =>
      part === null ? "–" : `${Math.round(100 * part)}%`;
    const left = unsolved
      ? ` The first ${unsolved} moves are too hard to solve, and their pale bars are estimates.`
      : "";
    const next = mistakes()[asked ? mistakes().indexOf(asked) + 1 : 0];
    return [
      graph(review, points, line),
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
    fill(
      body,
      ...(done ? findings(done.review, done.points, done.line) : []),
      !isReviewed && !asked && again,
    );
  }

  const isAsking = () => asked?.step.parent === game.current;
  return { element: card("Review", body, said), start, draw, answer, isAsking };
}
