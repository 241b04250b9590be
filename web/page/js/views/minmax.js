/** Min-Max at work: the tree of the present position, step by step, and the points of each node's board. */

import { ask } from "../api.js";
import { card, checkbox, fill, h, menu, say } from "../dom.js";
import { numbers } from "../sizes.js";
import { showStatus } from "../status.js";
import { kept } from "../storage.js";
import { capital, nameOf, other, t, word } from "../words.js";
import { lesson } from "./lesson.js";
import { outline } from "./outline.js";
import { CLASSIC, weights } from "./weights.js";

/** @import { Board, Player, TreeNode } from "../../../engine/api.d.ts" */
/** @import { App, View } from "./view.d.ts" */

const settings = kept("minmax", { depth: 2, cuts: true, points: CLASSIC, fromLeft: false });

/** Each player's runs, and the sum that is the board's worth to `max`. @type {(node: Board, max: Player) => HTMLElement[]} */
function sums({ runs, result, points, mover }, max) {
  if (result) return [h("p", {}, t("The game is over, so its result counts, and not its points."))];
  const of = (/** @type {Player} */ player) => runs.filter((run) => run.player === player);
  const [own, others] = [max, other(max)].map((player) =>
    of(player).reduce((sum, run) => sum + run.points, 0),
  );
  const line = (/** @type {Board["runs"][number]} */ { player, cells, extensible, points }) =>
    h(
      "p",
      {},
      `${capital(nameOf(player))} ${cells.join(" ")}${extensible ? `, ${word("can grow")}` : ""}: ${points}`,
    );
  const total = t("Max's points less Min's: {own} − {others} = {worth}.", {
    own,
    others,
    worth: mover === max ? points : -points,
  });
  return [...[...of(max), ...of(other(max))].map(line), h("p", { class: "sum" }, total)];
}

/** @param {TreeNode} node */
function visitOf({ visit, turn, alpha, beta }) {
  if (!visit) return t("Alpha-beta never came here.");
  const [low, high] = [alpha, beta].map((bound) => String(bound).replace("inf", "∞"));
  return t(
    "Visit {visit}, with {turn} to move. Max is sure of {low} (alpha), and Min of {high} (beta).",
    { visit, turn, low, high },
  );
}

/** @type {(app: App) => View} */
export function minmax(app) {
  const { game, board } = app;
  const [summary, saving] = [
    h("p"),
    h("meter", { "aria-label": t("The share of the nodes that was saved") }),
  ];
  const runs = h("div");
  let looking = new AbortController();
  const request = () => ({ ...game.place, points: settings.points.join() });

  /** Shows the board at the end of `nodes`, with its runs. @param {TreeNode[]} nodes */
  async function showNode(nodes) {
    const moves = nodes.flatMap(({ move }) => move ?? []);
    looking.abort();
    looking = new AbortController();
    const node = await ask("position", { ...request(), play: moves.join() }, looking.signal);
    board.show({ ...node, legal: node.legal.map((isLegal) => isLegal && !moves.length) });
    board.mark({
      lines: node.runs.map(({ cells, extensible }) => ({
        cells,
        style: extensible ? "" : "plain",
      })),
    });
    showStatus(node);
    fill(runs, ...sums(node, game.board.mover));
  }
  const tree = outline((nodes) => (steps.tell(visitOf(nodes[nodes.length - 1])), showNode(nodes)));
  const steps = lesson((nodes, step) => (tree.show(nodes, step), showNode(nodes)));
  const points = weights(settings, app.refresh);

  /** @param {Partial<typeof settings>} change */
  const set = (change) => (Object.assign(settings, change), app.refresh());
  const controls = [
    menu(t("Depth"), numbers(1, 5), settings.depth, (plies) => set({ depth: Number(plies) })),
    checkbox(t("Alpha-beta"), settings.cuts, (cuts) => set({ cuts })),
    checkbox(t("Try the moves from left to right"), settings.fromLeft, (fromLeft) =>
      set({ fromLeft }),
    ),
  ];

  return {
    panel: [
      card(t("Step by step"), ...steps.element),
      card(t("The tree"), tree.element, summary, saving),
      card(t("This board's points"), runs),
      card(t("Settings"), ...controls, ...points.element),
    ],
    canStep: true,
    leave: () => (steps.show(), looking.abort()),
    press: (column) => (tree.isAtRoot() ? game.play(String(column + 1)) : app.refresh()),
    async show(signal) {
      looking.abort();
      points.label(game.board.connect);
      tree.show([]);
      steps.show();
      saving.hidden = true;
      say(summary, game.board.result ? t("The game is over, so there is no tree.") : "");
      if (game.board.result) return showNode([]);
      const search = {
        ...request(),
        depth: settings.depth,
        alpha_beta: settings.cuts,
        from_left: settings.fromLeft,
      };
      const { root, max, nodes, saved } = await ask("tree", search, signal);
      const players = t("Max is {max}, and Min is {min}.", {
        max: nameOf(max),
        min: nameOf(other(max)),
      });
      const work = saved
        ? t("It visits {nodes} nodes, and the cuts save {saved}.", { nodes, saved })
        : t("It visits {nodes} nodes.", { nodes });
      say(summary, `${players} ${work}`);
      [saving.value, saving.hidden] = [saved / (nodes + saved), !saved];
      await steps.show({ root, request: search });
    },
  };
}
