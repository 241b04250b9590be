/** A Min-Max tree that opens node by node, and can be replayed visit by visit. */

import { button, fill, h } from "../dom.js";

/** @import { Tree, TreeNode } from "../../../engine/api.d.ts" */

/** @type {Partial<Record<TreeNode["kind"], string>>} */
const BOUNDS = { "at least": "≥ ", "at most": "≤ " };

/** @param {number | string | undefined} bound */
const spell = (bound) => String(bound).replace("inf", "∞");

/** The visit after which a node's value is known. @type {(node: TreeNode) => number} */
const lastVisit = (node) => Math.max(node.visit ?? 0, ...node.children.map(lastVisit));

/** The nodes from `node` down to that of `visit`. @type {(node: TreeNode, visit: number) => TreeNode[]} */
function pathTo(node, visit) {
  const next = node.children.findLast((child) => (child.visit ?? Infinity) <= visit);
  return next && node.visit !== visit ? [node, ...pathTo(next, visit)] : [node];
}

/** @param {(moves: string[]) => void} onSelect Gets the moves to the node that is looked at. */
export function outline(onSelect) {
  const list = h("div", { class: "tree" });
  const said = h("p", { class: "faint", "aria-live": "polite" });
  const slider = h("input", { type: "range", min: 1, "aria-label": "Visit" });
  /** @type {Tree | undefined} */
  let tree;
  /** @type {Set<TreeNode>} */
  let opened = new Set();
  /** @type {TreeNode[]} */
  let path = [];
  let now = 0;

  /** @param {TreeNode[]} nodes */
  function select(nodes) {
    path = nodes;
    const { visit, turn, alpha, beta } = nodes[nodes.length - 1];
    const window = `Max is sure of ${spell(alpha)} (alpha), and Min of ${spell(beta)} (beta).`;
    said.textContent = visit
      ? `Visit ${visit}, with ${turn} to move. ${window}`
      : "Alpha-beta never came here.";
    onSelect(nodes.flatMap(({ move }) => move ?? []));
    draw();
  }

  /** @param {number} visit */
  function replay(visit) {
    if (!tree) return;
    now = Math.min(Math.max(visit, 1), tree.nodes);
    slider.value = String(now);
    const nodes = pathTo(tree.root, now);
    opened = new Set(nodes);
    select(nodes);
    const shown = list.querySelector("[aria-current=true]")?.getBoundingClientRect();
    if (shown)
      list.scrollTop += shown.top - list.getBoundingClientRect().top - list.clientHeight / 2;
  }

  /** @type {(nodes: TreeNode[]) => HTMLElement} */
  function item(nodes) {
    const node = nodes[nodes.length - 1];
    const key = nodes.map(({ move }) => move).join();
    const isDone = lastVisit(node) <= now;
    const value = isDone ? `${BOUNDS[node.kind] ?? ""}${node.value}` : "…";
    const what =
      node.kind === "cut" ? "cut" : `${node.kind === "leaf" ? "points" : node.turn} ${value}`;
    const style = `${node.kind} ${node.children.length ? "" : "leaf"} ${node.chosen && now === tree?.nodes ? "chosen" : ""}`;
    const label = button(`${node.move ? `${node.move}: ` : ""}${what}`, () => select(nodes), {
      class: style,
      "data-key": key,
      "aria-current": node === path.at(-1),
    });
    if (!node.children.length) return h("li", {}, label);
    const isOpen = opened.has(node);
    const toggle = button(
      isOpen ? "▾" : "▸",
      () => (opened[isOpen ? "delete" : "add"](node), draw()),
      {
        "aria-expanded": isOpen,
        "aria-label": `The moves after ${node.move ?? "the root"}`,
        "data-key": `${key} toggle`,
      },
    );
    const seen = node.children.filter((child) => isDone || (child.visit ?? Infinity) <= now);
    return h(
      "li",
      {},
      toggle,
      label,
      isOpen && h("ul", {}, ...seen.map((child) => item([...nodes, child]))),
    );
  }

  const draw = () => fill(list, tree && h("ul", {}, item([tree.root])));
  slider.oninput = () => replay(Number(slider.value));
  const steps = [
    button("From the start", () => replay(1)),
    button("‹", () => replay(now - 1), { "aria-label": "Previous visit" }),
    button("›", () => replay(now + 1), { "aria-label": "Next visit" }),
  ];

  return {
    element: [list, slider, h("div", { class: "row even" }, ...steps), said],
    isAtRoot: () => path.length < 2,
    /** @param {Tree} [found] */
    show(found) {
      [tree, path, now] = [found, [], found?.nodes ?? 1];
      slider.value = slider.max = String(now);
      opened = new Set(found ? [found.root] : []);
      said.textContent = "";
      if (found) select([found.root]);
      else draw();
    },
  };
}
