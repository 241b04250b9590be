/** Min-Max at work: the tree of the present position, step by step, and the points of each node's board. */

import { ask } from "../api.js";
import { box, card, checkbox, fill, h, menu, reveal, say } from "../dom.js";
import { settings as all } from "../settings.js";
import { numbers } from "../sizes.js";
import { showStatus } from "../status.js";
import { capital, nameOf, other, t, word } from "../words.js";
import { lesson } from "./lesson.js";
import { outline } from "./outline.js";
import { weights } from "./weights.js";

/** @import { Board, Player, TreeNode } from "../../../engine/api.d.ts" */
/** @import { App, View } from "./view.d.ts" */

const settings = all.minmax;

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

/** Why the moves that are left in `parent` were cut. @param {TreeNode} parent */
const whyCut = ({ turn, value, alpha, beta }) =>
  turn === "Max"
    ? t(
        "This move is cut. An earlier move already gives Max {value} here, and Min can hold Max to {limit} elsewhere. So Min will never come this way.",
        { value, limit: beta },
      )
    : t(
        "This move is cut. An earlier move already holds Max to {value} here, and Max is sure of {limit} elsewhere. So Max will never come this way.",
        { value, limit: alpha },
      );

/** What to say of the last of `nodes`. @param {TreeNode[]} nodes */
function visitOf(nodes) {
  const { visit, turn, alpha, beta } = nodes[nodes.length - 1];
  if (!visit) return whyCut(nodes[nodes.length - 2]);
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
  const runs = box(t("This board's points"), "");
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
  const clicked = box(t("The node"), "short");
  const tree = outline((nodes) => (say(clicked, visitOf(nodes)), reveal(clicked), showNode(nodes)));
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
      card(
        "",
        h(
          "p",
          {},
          t(
            "Min-Max looks a few moves ahead, and gives points to each board that it reaches. Max then picks the move with the most points, knowing that Min will answer with the fewest.",
          ),
        ),
        ...steps.element,
      ),
      card(t("The tree"), tree.element, clicked, summary, saving),
      card(t("This board's points"), runs),
      card(t("Settings"), ...controls, ...points.element),
    ],
    keys: steps.keys,
    leave: () => (steps.show(), looking.abort()),
    press: (column) => (tree.isAtRoot() ? game.vary(String(column + 1)) : app.refresh()),
    async show(signal) {
      looking.abort();
      points.label(game.board.connect);
      tree.show([]);
      say(clicked, t("Click a node to see its board, or a cut move to see why it was cut."));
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
