/** The steps of a Min-Max search in words, with a guess before a value moves up. */

import { ask } from "../api.js";
import {
  attempt,
  box,
  button,
  checkbox,
  fill,
  h,
  live,
  reveal as bringIntoView,
  row,
  say,
} from "../dom.js";
import { t } from "../words.js";
import { pathTo } from "./outline.js";

/** @import { Lesson, Request, TreeNode } from "../../../engine/api.d.ts" */

/** @typedef {{root: TreeNode, request: Request}} Search */

/** @param {(nodes: TreeNode[], step: Lesson) => unknown} onStep */
export function lesson(onStep) {
  const said = live();
  const guesses = h("div", { class: "row" });
  const element = box(t("Step by step"), "", said, guesses);
  const slider = h("input", { type: "range", min: 1, "aria-label": t("Step") });
  /** @type {Search | undefined} */
  let search;
  let [now, steps, isGuessing] = [1, 1, false];
  let work = new AbortController();

  /** @type {(number: number, mayAsk?: boolean) => Promise<void>} */
  async function go(number, mayAsk = false) {
    if (!search) return;
    const { root, request } = search;
    const isAsked = said.textContent !== "";
    work.abort();
    work = new AbortController();
    now = Math.max(number, 1);
    const step = await ask("lesson", { ...request, step: now }, work.signal);
    [steps, now] = [step.steps, Math.min(now, step.steps)];
    [slider.max, slider.value] = [String(steps), String(now)];
    if (isAsked) bringIntoView(element);
    const nodes = pathTo(root, step.path);
    const { children, turn, value } = nodes[nodes.length - 1];
    const reveal = (verdict = "") => (
      fill(guesses),
      say(said, `${verdict} ${step.text}`.trim()),
      onStep(nodes, step)
    );
    const values = new Set(children.flatMap((child) => child.value ?? []));
    if (!(mayAsk && isGuessing && step.valued && values.size > 1)) return void (await reveal());
    const guess = (/** @type {string | number} */ own) =>
      button(String(own), () => reveal(own === value ? t("Right!") : t("Not that one.")));
    say(said, t("{turn} chooses here. Which value moves up?", { turn }));
    fill(guesses, ...[...values].map(guess));
    await onStep(nodes, { ...step, valued: false });
  }

  slider.oninput = () => attempt(() => go(Number(slider.value)));
  const keys = {
    Home: () => go(1),
    ArrowLeft: () => go(now - 1),
    ArrowRight: () => go(now + 1, now < steps),
    End: () => go(steps),
  };
  const buttons = row(
    button("«", keys.Home, { "aria-label": t("First step") }),
    button("‹", keys.ArrowLeft, { "aria-label": t("Previous step") }),
    button("›", keys.ArrowRight, { "aria-label": t("Next step") }),
    button("»", keys.End, { "aria-label": t("Last step") }),
  );
  return {
    element: [
      buttons,
      element,
      slider,
      checkbox(t("Let me guess each value"), false, (isOn) => (isGuessing = isOn)),
    ],
    keys,
    /** Takes up another search, at its first step. @param {Search} [found] */
    async show(found) {
      work.abort();
      search = found;
      fill(guesses);
      say(said, "");
      await go(1);
    },
  };
}
