/** Min-Max at work: the tree of the present position, and the points of each node's board. */

import { ask } from "../backend.js";
import { attempt, button, capital, card, checkbox, fill, h, menu } from "../dom.js";
import { numbers } from "../sizes.js";
import { kept } from "../storage.js";
import { outline } from "./outline.js";

/** @import { Board } from "../../../engine/api.d.ts" */
/** @import { App, View } from "./view.d.ts" */

const CLASSIC = [3, 30, 500, 10, 100, 500];

const settings = kept("minmax", { depth: 2, cuts: true, points: CLASSIC });

/** @type {(app: App) => View} */
export function minmax(app) {
  const { game, board } = app;
  const summary = h("p");
  const runs = h("div");
  const weights = h("div", { class: "fields three" });
  let work = new AbortController().signal;
  const request = () => ({ ...game.place, points: settings.points.join() });

  /** Shows the board after `moves`, with its runs. @param {string[]} moves */
  async function showNode(moves) {
    const node = await ask("position", { ...request(), play: moves.join() }, work);
    board.show({ ...node, legal: node.legal.map((isLegal) => isLegal && !moves.length) });
    board.mark({
      lines: node.runs.map(({ cells, extensible }) => ({
        cells,
        style: extensible ? "" : "plain",
      })),
    });
    fill(runs, ...describe(node));
  }
  const tree = outline((moves) => attempt(() => showNode(moves)));

  function drawWeights() {
    const names = [2, 1, 0].map((short) => `${game.board.connect - short}${short ? "" : "+"}`);
    const labels = [
      ...names.map((name) => `Run of ${name}`),
      ...names.map((name) => `If ${name} can grow`),
    ];
    const field = (/** @type {string} */ label, /** @type {number} */ index) => {
      const input = h("input", {
        type: "number",
        value: settings.points[index],
        "data-key": label,
      });
      input.onchange = () =>
        change(() => (settings.points = settings.points.with(index, Number(input.value))));
      return h("label", {}, label, input);
    };
    fill(weights, ...labels.map(field));
  }

  /** @param {() => unknown} set */
  const change = (set) => (set(), app.refresh());
  const depth = menu("Depth", numbers(1, 5), settings.depth, (plies) =>
    change(() => (settings.depth = Number(plies))),
  );
  const cuts = checkbox("Alpha-beta", settings.cuts, (isOn) =>
    change(() => (settings.cuts = isOn)),
  );
  const reset = button("Classic points", () => change(() => (settings.points = CLASSIC)));

  return {
    panel: [
      card("The tree", summary, ...tree.element),
      card("This node's points", runs),
      card("Settings", h("div", { class: "fields" }, depth, cuts), weights, reset),
    ],
    canStep: true,
    press: (column) => (tree.isAtRoot() ? game.play(String(column + 1)) : app.refresh()),
    async show(signal) {
      work = signal;
      drawWeights();
      tree.show();
      summary.textContent = game.board.result ? "The game is over, so there is no tree." : "";
      if (game.board.result) return showNode([]);
      const found = await ask(
        "tree",
        { ...request(), depth: settings.depth, alpha_beta: settings.cuts },
        signal,
      );
      const saved = found.saved ? `, and the cuts saved ${found.saved}` : "";
      summary.textContent = `Max is ${found.max}, and chooses ${found.line[0]}. It visited ${found.nodes} nodes${saved}.`;
      tree.show(found);
    },
  };
}

/** @param {Board} node */
const describe = ({ runs, points, mover }) => [
  ...runs.map(({ player, cells, extensible, points }) =>
    h("p", {}, `${capital(player)} ${cells.join(" ")}${extensible ? ", can grow" : ""}: ${points}`),
  ),
  h(
    "p",
    { class: "faint" },
    runs.length ? `${capital(mover)}, to move, stands at ${points}.` : "No run scores yet.",
  ),
];
