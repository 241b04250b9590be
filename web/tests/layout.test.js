/** Every view on small screens, in both languages, and the main paths in Firefox. SHOTS names a folder for pictures of them. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { launchFirefox } from "./harness.js";
import { bothWays, LANDSCAPE, PHONE, visit } from "./visitor.js";

/** Each with its address, and what shows once it is drawn. */
const VIEWS = {
  play: ["?view=play&pos=4453", "#panel select"],
  analyse: ["?pos=455554442145", ".heads .best"],
  estimates: ["?pos=1&size=9x7", ".heads b"],
  tall: ["?view=play&pos=12&size=4x16", "#panel select"],
  puzzles: ["?view=puzzles&pos=4512235614117", "#panel select"],
  minmax: ["?view=minmax&pos=4453", ".sum"],
  coach: ["?view=coach", ".habit"],
  drills: ["?view=drills", ".stone.yellow:not(.next)"],
  practice: ["?view=practice&pos=44", ".stone.yellow:not(.next)"],
  setup: ["?view=setup&pos=44", "[aria-pressed]"],
};
const stored = {
  "quatre 1 logbook": JSON.parse(await readFile("tests/stored/v1.progress.json", "utf8")),
};

let firefox;
before(async () => (firefox = await launchFirefox()));
after(() => firefox.close());

bothWays((site) => {
  for (const [shape, screen] of Object.entries({ PHONE, LANDSCAPE })) {
    // Each way has each language on one of the screens.
    const locale = site.isStatic === (screen === PHONE) ? "en" : "fr";
    test(`every view fits, ${shape} ${locale}`, () =>
      visit(
        site.url,
        async ({ page, bring, fits, isAccessible }) => {
          const check = async (name) => {
            if (process.env.SHOTS)
              await page.screenshot({
                path: `${process.env.SHOTS}/${shape}-${locale}-${name}.png`,
                fullPage: true,
              });
            await (screen === PHONE ? isAccessible : fits)();
          };
          for (const [name, [address, sign]] of Object.entries(VIEWS)) {
            await page.goto(site.url + address);
            await page.locator(sign).first().waitFor();
            await check(name);
            const { y, height } = await page.locator("#board").boundingBox();
            assert(y + height <= screen.viewport.height, name);
          }
          await bring([await readFile("tests/stored/v1.games.jsonl", "utf8")]);
          await page.locator("dialog table").waitFor();
          await check("import");
          await page.goto(`${site.url}?pos=64333444334466626222367227777711`);
          await page.locator("[data-key=start]").click();
          await page.locator(".graph").waitFor();
          await check("review");
          const back = page.locator("#panel button").nth(1);
          await back.click();
          const place = await back.boundingBox();
          for (let step = 0; step < 3; step++) {
            await back.click();
            await page.locator(".heads .best").first().waitFor();
            assert.deepEqual(await back.boundingBox(), place);
          }
        },
        { ...screen, locale, stored },
      ));

    test(`a game, its reason, a puzzle and the lesson in Firefox, ${shape}`, () =>
      visit(
        `${site.url}?view=play&pos=4455`,
        async ({ page, sees, click, column, stones, fits }) => {
          await sees("Your move.");
          await column(3).click();
          await stones(6);
          await fits();
          await click("Analyse");
          await sees("Red wins with the next move.");
          await click("Review this line");
          await sees("Accuracy: red");
          await fits();
          await click("Min-Max");
          await sees("Max has seen every move");
          await fits();
          await page.goto(`${site.url}?view=puzzles&pos=4512235614117`);
          await sees("Only one move");
          await column(4).click();
          await sees("Solved 1 of 1");
        },
        { viewport: screen.viewport, browser: firefox },
      ));
  }
});
