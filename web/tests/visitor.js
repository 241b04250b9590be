/** A visitor of the page. */

import AxeBuilder from "@axe-core/playwright";
import assert from "node:assert/strict";
import { after, before, describe } from "node:test";
import { files, launch, program } from "./harness.js";

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, colorScheme: "dark" };
export const LARGER_PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };
export const LANDSCAPE = { viewport: { width: 568, height: 320 }, hasTouch: true };

export const TWO_PLAYERS = { stored: { "quatre 1 play": { level: 0, side: "red" } } };
/** In both, only 4 wins for yellow. */
export const PUZZLES = ["4512235614117", "4265675126346232332545455"];

export const shared = {};
before(async () => (shared.browser = await launch()));
after(() => shared.browser.close());

/** What does not fit: the page, a dialog or a card that scrolls sideways, and a control whose text is clipped. */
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
    ...all("button, label").filter(
      (box) => box.scrollHeight > box.clientHeight + 2 && !box.closest(".columns"),
    ),
  ].map((element) => element.outerHTML.slice(0, 120));
}

export const actions = (page) => ({
  page,
  sees: (text) => page.getByText(text).first().waitFor(),
  click: (name) => page.getByRole("button", { name, exact: true }).click(),
  /** Opens another tab of the same visitor. */
  async tab(url) {
    const other = actions(await page.context().newPage());
    await other.page.goto(url);
    return other;
  },
  moves: (text) => page.locator(".moves", { hasText: new RegExp(`^${text} $`) }).waitFor(),
  /** Waits until all of an element is on the screen, with nothing over it. */
  isInView: async (selector) =>
    page.waitForFunction((selector) => {
      const element = document.querySelector(selector);
      const { x, width, top, bottom, height } = element?.getBoundingClientRect() ?? {};
      const isOnTop = (y) =>
        element.closest("#table, #side").contains(document.elementFromPoint(x + width / 2, y));
      return height > 0 && isOnTop(top + 2) && isOnTop(bottom - 2);
    }, selector),
  column: (number) => page.locator(".columns button").nth(number - 1),
  at: (pos) =>
    page.waitForFunction((pos) => new URLSearchParams(location.search).get("pos") === pos, pos),
  stones: (count) =>
    page.waitForFunction(
      (count) => document.querySelectorAll("#board .stone:not(.next, .ghost)").length === count,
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
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
    const page = await context.newPage();
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "request",
      (request) => request.url().includes("//127.0.0.1:") || errors.push(request.url()),
    );
    await page.addInitScript((stored) => {
      if (location.protocol !== "http:" || document.cookie) return;
      document.cookie = "isFilled=yes";
      for (const [key, value] of Object.entries(stored)) localStorage[key] = JSON.stringify(value);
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
