/** A Min-Max tree that opens node by node, and shows what is known at one step of its search. */

import { box, button, fill, h } from "../dom.js";
import { t, word } from "../words.js";

/** @import { Lesson, TreeNode } from "../../../engine/api.d.ts" */

/** @type {Partial<Record<TreeNode["kind"], string>>} */
const BOUNDS = { "at least": "≥ ", "at most": "≤ " };

/** The visit after which a node's value is known. @type {(node: TreeNode) => number} */
const lastVisit = (node) => Math.max(node.visit ?? 0, ...node.children.map(lastVisit));

/** The nodes from `root` down these moves. @type {(root: TreeNode, moves: string[]) => TreeNode[]} */
export const pathTo = (root, [first, ...rest]) => [
  root,
  ...root.children.filter(({ move }) => move === first).flatMap((child) => pathTo(child, rest)),
];

/** @param {(nodes: TreeNode[]) => unknown} onSelect Gets the path to the node that is clicked. */
export function outline(onSelect) {
  const element = box(t("The tree"), "tree");
  /** @type {Set<TreeNode>} */
  let opened = new Set();
  /** The path to the node that is looked at. @type {TreeNode[]} */
  let path = [];
  /** The nodes that are being searched, and so have no value yet. @type {TreeNode[]} */
  let pending = [];
  let visits = 0;

  /** @type {(node: TreeNode, isKnown: boolean) => string} */
  function title({ move, kind, turn, value, saved }, isKnown) {
    const worth = isKnown ? `${BOUNDS[kind] ?? ""}${value}` : "…";
    const who = kind === "leaf" ? word("leaf") : turn;
    const what =
      kind === "cut"
        ? word("cut, saves {saved}", { saved })
        : `${who}${typeof value === "string" && isKnown ? "," : ""} ${worth}`;
    return move ? word("{move}: {what}", { move, what }) : what;
  }

  /** @type {(nodes: TreeNode[]) => HTMLElement} */
  function item(nodes) {
    const node = nodes[nodes.length - 1];
    const key = nodes.map(({ move }) => move).join();
    const isKnown = lastVisit(node) <= visits && !pending.includes(node);
    const style = `${node.kind} ${node.children.length ? "" : "leaf"} ${node.chosen && !pending.length ? "chosen" : ""}`;
    const label = button(title(node, isKnown), () => ((path = nodes), draw(), onSelect(nodes)), {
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
        "aria-label": node.move
          ? t("The moves after {move}", { move: node.move })
          : t("The first moves"),
        "data-key": `${key} toggle`,
      },
    );
    const seen = node.children.filter((child) => isKnown || (child.visit ?? Infinity) <= visits);
    return h(
      "li",
      {},
      toggle,
      label,
      isOpen && h("ul", {}, ...seen.map((child) => item([...nodes, child]))),
    );
  }

  const draw = () => fill(element, path.length > 0 && h("ul", {}, item([path[0]])));

  return {
    element,
    isAtRoot: () => path.length < 2,
    /** Shows the tree as it is at `step`, which is about the last of `nodes`. @type {(nodes: TreeNode[], step?: Lesson) => void} */
    show(nodes, step) {
      [path, opened, visits] = [nodes, new Set(nodes), step?.visits ?? 0];
      pending = step?.valued ? nodes.slice(0, -1) : nodes;
      draw();
      const shown = element.querySelector("[aria-current=true]")?.getBoundingClientRect();
      if (shown)
        element.scrollTop +=
          shown.top - element.getBoundingClientRect().top - element.clientHeight / 2;
    },
  };
}
