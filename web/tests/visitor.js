/** A visitor of the page. */

import AxeBuilder from "@axe-core/playwright";
import assert from "node:assert/strict";
import { after, before, describe } from "node:test";
import { files, launch, program } from "./harness.js";

export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme: "dark" };
export const LANDSCAPE = { viewport: { width: 568, height: 320 }, hasTouch: true };

export const shared = {};
before(async () => (shared.browser = await launch()));
after(() => shared.browser.close());

/** What does not fit: the page, a dialog or a card that scrolls sideways, and a menu whose choice is clipped. */
function misfits() {
  const pen = document.createElement("canvas").getContext("2d");
  const isClipped = (menu) => {
    pen.font = getComputedStyle(menu).font;
    return [...menu.options].some(
      ({ text }) => pen.measureText(text).width + 34 > menu.offsetWidth,
    );
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  return [
    ...all("html, dialog, .card, #views, .heads > *").filter(
      (box) => box.scrollWidth > box.clientWidth + 1,
    ),
    ...all("select").filter(isClipped),
  ].map((element) => element.outerHTML.slice(0, 120));
}

export const actions = (page) => ({
  page,
  sees: (text) => page.getByText(text).first().waitFor(),
  click: (name) => page.getByRole("button", { name, exact: true }).click(),
  column: (number) => page.locator(".columns button").nth(number - 1),
  at: (pos) =>
    page.waitForFunction((pos) => new URLSearchParams(location.search).get("pos") === pos, pos),
  stones: (count) =>
    page.waitForFunction(
      (count) => document.querySelectorAll(".stone:not(.next, .ghost)").length === count,
      count,
    ),
  /** Drops files with these texts on the page, or pastes one text. */
  bring: (texts) =>
    page.evaluate((texts) => {
      const data = new DataTransfer();
      if (typeof texts === "string") data.setData("text", texts);
      else texts.forEach((text, index) => data.items.add(new File([text], `file${index}`)));
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: data }));
    }, texts),
  fits: async () => assert.deepEqual(await page.evaluate(misfits), []),
  async isAccessible() {
    const { violations } = await new AxeBuilder({ page }).analyze();
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      [],
    );
    assert.deepEqual(await page.evaluate(misfits), []);
  },
});

/** Runs `work` on a new visitor's page, which must log no error and load nothing from elsewhere. */
export async function visit(
  url,
  work,
  { allowed = /^$/, browser = shared.browser, stored = {}, ...options } = {},
) {
  const context = await browser.newContext(options);
  try {
    const page = await context.newPage();
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "request",
      (request) => request.url().includes("//127.0.0.1:") || errors.push(request.url()),
    );
    await page.addInitScript((stored) => {
      for (const [key, value] of Object.entries(stored))
        localStorage[key] ??= JSON.stringify(value);
    }, stored);
    await page.goto(url);
    await work(actions(page));
    assert.deepEqual(
      errors.filter((error) => !allowed.test(error)),
      [],
    );
  } finally {
    await context.close();
  }
}

/** Declares the tests for the program's page, and again for the static one. */
export function bothWays(declare) {
  for (const way of [program, files]) {
    describe(`served by ${way.name}`, () => {
      const site = { isStatic: way === files };
      before(async () => Object.assign(site, await way()));
      after(() => site.stop());
      declare(site);
    });
  }
}
