/** Every view on small screens, in both languages. SHOTS names a folder for pictures of them. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { bothWays, LANDSCAPE, LARGER_PHONE, PHONE, PUZZLES, visit } from "./visitor.js";

/** Each with its address, and what shows once it is drawn. */
const VIEWS = {
  play: ["?view=play&pos=4453", "#panel select"],
  analyse: ["?pos=455554442145", ".heads .best"],
  estimates: ["?pos=1&size=9x7", ".heads b"],
  tall: ["?view=play&pos=12&size=4x16", "#panel select"],
  puzzles: ["?view=puzzles&pos=4512235614117", "#panel select"],
  minmax: ["?view=minmax&pos=4453", ".sum"],
  coach: ["?view=coach", ".habit"],
  drills: ["?view=drills", "#board .stone.yellow:not(.next)"],
  practice: ["?view=practice&pos=44", "#board .stone.yellow:not(.next)"],
  repertoire: ["?view=repertoire", ".box p:not(:empty)"],
  setup: ["?view=setup&pos=44", "[aria-pressed]"],
};
const stored = {
  "quatre 1 logbook": JSON.parse(await readFile("tests/stored/v1.progress.json", "utf8")),
};

/** The controls that are under 44 px high or wide. The board's columns and the review's bars are as wide as the screen allows. */
const smallControls = () =>
  [...document.querySelectorAll("button, select, summary, label.check, input:not([type=checkbox])")]
    .filter(
      (own) =>
        own.offsetParent &&
        !own.closest(".columns, .graph") &&
        Math.min(own.offsetWidth, own.offsetHeight) < 44,
    )
    .map((own) => own.outerHTML.slice(0, 120));

bothWays((site) => {
  for (const [shape, screen] of Object.entries({ PHONE, LARGER_PHONE, LANDSCAPE }))
    test(`the result of each tap is in view, ${shape}`, () =>
      visit(
        `${site.url}?view=puzzles&pos=${PUZZLES[0]}`,
        async ({ page, sees, click, column, isInView }) => {
          await sees("Only one move");
          await column(1).tap();
          await isInView(".banner.loss");
          await isInView(".mark.wrong");
          assert.doesNotMatch(
            await page.locator("#panel").textContent(),
            /\b4 would|only 4|move is 4/i,
          );
          await click("Solution");
          await isInView(".heads .best");
          await column(4).tap();
          await isInView(".banner.win");
          await click("Study it");
          await sees("Yellow can win");
          await page.goto(`${site.url}?view=play&pos=121272`);
          await click("Hint");
          await isInView(".heads .best");
          await column(7).tap();
          await isInView(".banner.loss");
          await click("Review the game");
          await isInView(".graph");
          const [graph, bars] = [page.locator(".graph"), page.locator(".graph button")];
          const place = await graph.boundingBox();
          for (const index of [0, 1]) {
            await bars.nth(index).tap();
            await page.locator(`.graph :nth-child(${index + 1})[aria-current=true]`).waitFor();
            await isInView(".frame");
            assert.deepEqual(await graph.boundingBox(), place);
          }
          await page.goto(`${site.url}?view=minmax`);
          await sees("who is to move");
          await click("Next step");
          await isInView("[aria-label='Step by step']");
          await page.goto(`${site.url}?view=play&pos=4455`);
          await page.getByRole("combobox", { name: "Columns" }).selectOption("9");
          await isInView(".columns :nth-child(9)");
        },
        screen,
      ));

  test("with large text, the tabs wrap", () =>
    visit(
      site.url,
      async ({ page, sees }) => {
        await sees("Choisissez une colonne");
        await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
        const tabs = await page
          .locator("header button")
          .evaluateAll((all) => all.map((own) => own.getBoundingClientRect().right));
        assert(Math.max(...tabs) <= PHONE.viewport.width);
      },
      { ...PHONE, locale: "fr" },
    ));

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
            assert.deepEqual(await page.evaluate(smallControls), [], name);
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
