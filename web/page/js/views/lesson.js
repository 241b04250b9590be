/** The steps of a Min-Max search in words, with a guess before a value moves up. */

import { ask } from "../api.js";
import { attempt, button, checkbox, fill, h, live, row, say } from "../dom.js";
import { t } from "../words.js";
import { pathTo } from "./outline.js";

/** @import { Lesson, Request, TreeNode } from "../../../engine/api.d.ts" */

/** @typedef {{root: TreeNode, request: Request}} Search */

/** @param {(nodes: TreeNode[], step: Lesson) => unknown} onStep */
export function lesson(onStep) {
  const said = live("step");
  const guesses = h("div", { class: "row" });
  const slider = h("input", { type: "range", min: 1, "aria-label": t("Step") });
  /** @type {Search | undefined} */
  let search;
  let [now, steps, isGuessing] = [1, 1, false];
  let work = new AbortController();

  /** @type {(number: number, mayAsk?: boolean) => Promise<void>} */
  async function go(number, mayAsk = false) {
    if (!search) return;
    const { root, request } = search;
    work.abort();
    work = new AbortController();
    now = Math.max(number, 1);
    const step = await ask("lesson", { ...request, step: now }, work.signal);
    [steps, now] = [step.steps, Math.min(now, step.steps)];
    [slider.max, slider.value] = [String(steps), String(now)];
    const nodes = pathTo(root, step.path);
    const { children, turn, value } = nodes[nodes.length - 1];
    const reveal = (verdict = "") => (
      fill(guesses),
      say(said, `${verdict} ${step.text}`.trim()),
      onStep(nodes, step)
    );
    if (!(mayAsk && isGuessing && step.valued && children.length)) return void (await reveal());
    const values = new Set(children.flatMap((child) => child.value ?? []));
    const guess = (/** @type {string | number} */ own) =>
      button(String(own), () => reveal(own === value ? t("Right!") : t("Not that one.")));
    say(said, t("{turn} chooses here. Which value moves up?", { turn }));
    fill(guesses, ...[...values].map(guess));
    await onStep(nodes, { ...step, valued: false });
  }

  slider.oninput = () => attempt(() => go(Number(slider.value)));
  const buttons = row(
    button(t("From the start"), () => go(1)),
    button("‹", () => go(now - 1), { "aria-label": t("Previous step") }),
    button("›", () => go(now + 1, now < steps), { "aria-label": t("Next step") }),
  );
  return {
    element: [
      buttons,
      slider,
      said,
      guesses,
      checkbox(t("Let me guess each value"), false, (isOn) => (isGuessing = isOn)),
    ],
    /** Says something of a node that was clicked. @param {string} text */
    tell: (text) => (fill(guesses), say(said, text)),
    /** Takes up another search, at its end. @param {Search} [found] */
    async show(found) {
      work.abort();
      search = found;
      fill(guesses);
      say(said, "");
      await go(2 ** 31 - 1);
    },
  };
}
