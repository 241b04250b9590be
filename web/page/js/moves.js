/** The list of moves with its variations, and the buttons and keys that step through it. */

import { button, fill, h } from "./dom.js";

/** @import { Judgement } from "../../engine/api.d.ts" */
/** @import { Game, Step } from "./game.js" */

/** @type {Partial<Record<Judgement["verdict"], string>>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", "missed win": "?", blunder: "??" };

/** Each way to step: its key, its sign and name, and where it leads. @param {Game} game */
export const ways = (game) => [
  { key: "Home", sign: "«", name: "Start", to: () => game.root },
  { key: "ArrowLeft", sign: "‹", name: "Back", to: () => game.current.parent },
  { key: "ArrowRight", sign: "›", name: "Forward", to: () => game.current.children[0] },
  { key: "End", sign: "»", name: "End", to: () => game.line.at(-1) },
];

/** @param {Game} game */
export function moveList(game) {
  const list = h("div", { class: "moves" });
  const steps = ways(game).map(({ sign, name, to }) =>
    button(sign, () => game.go(to), { "aria-label": name }),
  );

  /** @param {Map<string, Judgement>} verdicts By the `pos` after each move. */
  function draw(verdicts) {
    /** @type {(step: Step, isFirst: boolean) => (Node | string)[]} */
    const entry = (step, isFirst) => {
      const verdict = verdicts.get(step.pos)?.verdict;
      const turn = Math.ceil((step.ply ?? 0) / 2);
      const number = step.player === "red" ? `${turn}.` : isFirst ? `${turn}…` : "";
      const move = button(
        `${step.move}${(verdict && SIGNS[verdict]) ?? ""}`,
        () => game.go(() => step),
        {
          class: verdict ?? "",
          "data-key": step.pos,
          "aria-current": step === game.current,
          "aria-label": `Move ${step.ply}, ${step.player} ${step.move} ${verdict ?? ""}`,
        },
      );
      return [h("span", { class: "turn faint" }, number), move, " "];
    };
    /** @type {(from: Step, isFirst: boolean) => (Node | string)[]} */
    const rest = ({ children: [main, ...others] }, isFirst) => {
      const variation = (/** @type {Step} */ other) =>
        h("span", { class: "variation" }, ...entry(other, true), ...rest(other, false));
      return main
        ? [...entry(main, isFirst), ...others.map(variation), ...rest(main, others.length > 0)]
        : [];
    };
    const entries = rest(game.root, true);
    fill(list, ...entries, !entries.length && h("span", { class: "faint" }, "No move yet."));
  }

  return { element: [list, h("div", { class: "row even" }, ...steps)], draw };
}
