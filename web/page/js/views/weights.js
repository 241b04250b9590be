/** The fields for the points of the classic evaluation. */

import { ask } from "../api.js";
import { attempt, button, causeOf, h, live, say } from "../dom.js";
import { queue } from "../queue.js";
import { CLASSIC } from "../settings.js";
import { t } from "../words.js";

/**
 * Only points that the engine takes are stored.
 * @param {{points: number[]}} settings
 * @param {() => void} onChange
 */
export function weights(settings, onChange) {
  const inputs = CLASSIC.map((_, index) =>
    h("input", { type: "number", value: settings.points[index] }),
  );
  const names = inputs.map(() => h("span"));
  const problem = live("loss");
  const inTurn = queue();

  /** @param {string[]} values */
  async function judge(values) {
    const refusal = values.some((value) => !/^-?\d+$/.test(value))
      ? t("Each weight is a whole number.")
      : await ask("position", { points: values.join() }).then(() => "", causeOf);
    say(problem, refusal);
    if (refusal) return;
    settings.points = values.map(Number);
    onChange();
  }

  /** Typing goes on while the engine answers, so each change is judged as it was made, and in its turn. */
  function read() {
    const values = inputs.map(({ value }) => value);
    attempt(() => inTurn(() => judge(values)));
  }

  for (const input of inputs) input.onchange = read;
  const reset = button(t("Classic points"), () => {
    inputs.forEach((input, index) => (input.value = String(CLASSIC[index])));
    read();
  });
  const fields = inputs.map((input, index) => h("label", {}, names[index], input));
  return {
    element: [h("div", { class: "fields three" }, ...fields), problem, reset],
    /** Names them for lines of this length. @param {number} connect */
    label(connect) {
      [connect - 2, connect - 1, `${connect}+`].forEach((length, index) => {
        say(names[index], t("Run of {length}", { length }));
        say(names[index + 3], t("If {length} can grow", { length }));
      });
    },
  };
}
