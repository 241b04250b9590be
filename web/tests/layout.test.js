/** Every view on small screens, in both languages. SHOTS names a folder for pictures of them. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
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
            const { y, height } = await page
              .locator("#board")
              .evaluate((board) => board.getBoundingClientRect().toJSON());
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
  }
});
