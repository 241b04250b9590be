/** The list of moves with its variations, and the buttons and keys that step through it. */

import { box, button, fill, h, row } from "./dom.js";
import { VERDICTS } from "./verdicts.js";
import { nameOf, t } from "./words.js";

/** @import { Verdict } from "../../engine/api.d.ts" */
/** @import { Game, Step } from "./game.js" */

/** Each way to step: its key, its sign and name, and where it leads. @param {Game} game */
const ways = (game) => [
  { key: "Home", sign: "«", name: t("Start"), to: () => game.root },
  { key: "ArrowLeft", sign: "‹", name: t("Back"), to: () => game.current.parent },
  { key: "ArrowRight", sign: "›", name: t("Forward"), to: () => game.current.children[0] },
  { key: "End", sign: "»", name: t("End"), to: () => game.end },
];

/** @param {Game} game */
export const stepKeys = (game) =>
  Object.fromEntries(ways(game).map(({ key, to }) => [key, () => game.go(to)]));

/** @param {Game} game */
export const stepButtons = (game) =>
  row(
    ...ways(game).map(({ sign, name, to }) =>
      button(sign, () => game.go(to), { "aria-label": name }),
    ),
  );

/** Each stone has its own number, as in a review. @param {Game} game */
export function moveList(game) {
  const element = box(t("Moves"), "moves");

  /** @param {Map<string, {verdict: Verdict}>} verdicts By the `pos` after each move. */
  function draw(verdicts) {
    /** @type {(step: Step) => (Node | string)[]} */
    const entry = (step) => {
      const verdict = verdicts.get(step.pos)?.verdict;
      const { name = "", sign = "" } = verdict ? VERDICTS[verdict] : {};
      const { ply, player = "red", move } = step;
      const label = h("span", {}, h("small", { class: "faint" }, `${ply}.`), `${move}${sign}`);
      const attributes = {
        class: verdict ?? "",
        "data-key": step.pos,
        "aria-current": step === game.current,
        "aria-label": `${t("Move {ply}", { ply })}, ${nameOf(player)} ${move} ${name}`,
      };
      return [button(label, () => game.go(() => step), attributes), " "];
    };
    /** @type {(from: Step) => (Node | string)[]} */
    const rest = ({ children: [main, ...others] }) => {
      const variation = (/** @type {Step} */ other) =>
        h("span", { class: "variation" }, ...entry(other), ...rest(other));
      return main ? [...entry(main), ...others.map(variation), ...rest(main)] : [];
    };
    const entries = rest(game.root);
    fill(element, ...entries, !entries.length && h("span", { class: "faint" }, t("No move yet.")));
  }

  return { element, draw };
}
