/** The main paths in Firefox, on a phone's two screens. */

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { files, launchFirefox, program } from "./harness.js";

let browser;
before(async () => (browser = await launchFirefox()));
after(() => browser.close());

for (const way of [program, files]) {
  for (const [width, height] of [
    [320, 640],
    [568, 320],
  ]) {
    test(`a game, its reason, the lesson and a puzzle, by ${way.name} at ${width} px`, async (context) => {
      const [site, visitor] = [await way(), await browser.createBrowserContext()];
      context.after(() => visitor.close().then(site.stop));
      const [page, errors] = [await visitor.newPage(), []];
      page.on("pageerror", (error) => errors.push(error.message));
      await page.setViewport({ width, height });
      async function sees(text) {
        await page.waitForFunction((text) => document.body.innerText.includes(text), {}, text);
        assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), text);
      }
      const click = (name) => page.locator(`::-p-xpath(//button[.="${name}"])`).click();
      const column = (number) => page.click(`.columns button:nth-child(${number})`);

      await page.goto(`${site.url}?view=play&pos=4455`);
      await sees("Your move.");
      await column(3);
      await page.waitForFunction(() => /pos=44553\d/.test(location.search));
      await click("Analyse");
      await sees("Red wins with the next move.");
      await click("Review this line");
      await sees("Accuracy: red");
      await click("Min-Max");
      await sees("who is to move and wants the highest value");
      await page.goto(`${site.url}?view=puzzles&pos=4512235614117`);
      await sees("Only one move");
      await column(4);
      await sees("Solved 1 of 1");
      assert.deepEqual(errors, []);
    });
  }
}
