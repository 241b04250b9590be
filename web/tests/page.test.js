/** The main paths. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { bothWays, PHONE, visit } from "./visitor.js";

bothWays((site) => {
  test("a whole game against Min-Max, and its review", () =>
    visit(site.url, async ({ page, sees, click, at, column, isAccessible }) => {
      await sees("Choose a column");
      await isAccessible();
      await click("Hint");
      await sees("Hint: column 4 wins within 21 moves");
      await column(1).click();
      await sees("Your move.");
      await click("Take back");
      await at("");
      const over = page.getByRole("button", { name: "Review the game" });
      for (let stones = 2; !(await over.isVisible()); stones += 2) {
        await page.locator(".columns [aria-disabled=false]").first().click();
        await page
          .locator("#board .stone:not(.next)")
          .nth(stones - 1)
          .or(over)
          .first()
          .waitFor();
      }
      assert((await page.locator(".lines circle").count()) >= 4);
      await over.click();
      await sees("Accuracy: red");
      await page.locator(".graph button").first().click();
      await at("1");
      await sees("Move 1, red's 1: blunder. Best was 4.");
      await isAccessible();
      await click("Replay the mistakes");
      await sees("Find a better move");
      await click("Stop replaying");
      await sees("wins in 21");
      await click("Replay the mistakes");
      await sees("Find a better move");
      await column(2).click();
      await sees("Not that one.");
      await column(4).click();
      await sees("Right!");
    }));

  test("two players on another board, by keyboard", () =>
    visit(site.url, async ({ page, sees, at, column }) => {
      await page.getByLabel("Opponent").selectOption("0");
      await page.locator(".seats", { hasText: "Yellow" }).waitFor();
      await page.getByRole("combobox", { name: "Columns" }).selectOption("9");
      await page.waitForURL(/9x6/);
      await column(9).focus();
      await page.keyboard.type("919191");
      await at("919191");
      await page.keyboard.press("Enter");
      await sees("Red wins.");
      await page.reload();
      await sees("Red played 9. Red wins.");
    }));

  test("analysis, variations, Back and sharing", () =>
    visit(`${site.url}?pos=4455`, async ({ page, sees, click, at, column, isAccessible }) => {
      await sees("Red can win in 2 moves.");
      assert.match(await column(3).getAttribute("aria-label"), /empty; wins in 2$/);
      await page.getByLabel("Draw the reason").check();
      assert.equal(await page.locator("#board .mark.decisive").count(), 2);
      assert.equal(await page.locator(".dimmed .lit .stone.red").count(), 2);
      assert.equal(await page.locator(".lit .stone.yellow").count(), 0);
      // The sentences name cells, so the board has their letters and rows. Moves count as in a review.
      assert.equal(await page.locator(".feet").textContent(), "1a2b3c4d5e6f7g");
      assert.equal(await page.locator(".rows").textContent(), "123456");
      assert.equal(await page.locator(".moves").textContent(), "1.4 2.4 3.5 4.5 ");
      await page.keyboard.press("ArrowLeft");
      await at("445");
      await column(3).click();
      await page.locator(".variation").waitFor();
      await isAccessible();
      await page.goBack();
      await sees("Red played 5.");
      await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
      await click("Share");
      await click("Copy FEN");
      await sees("Copied.");
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "7/7/7/7/3y3/3rr2 y");
      await click("Copy picture");
      await sees("Copied.");
      await isAccessible();
    }));

  test("a hard position is estimated, and gives way to the next", () =>
    visit(`${site.url}?pos=5&size=9x8`, async ({ page, sees }) => {
      await sees("Still solving");
      assert.equal(await page.locator(".heads b").count(), 9);
      await page.keyboard.type("566");
      await sees("Red can win in 2 moves.");
    }));

  test("bringing a board, records, and bad input", () =>
    visit(
      `${site.url}?pos=48`,
      async ({ page, sees, click, at, column, isAccessible }) => {
        await sees("no column 8");
        await click("Import");
        await page.locator("textarea").fill("0000000\n".repeat(4) + "0002000\n0021100");
        await click("Open");
        await sees("Yellow can win in 18 moves");
        const records = (await readFile("tests/stored/v1.games.jsonl", "utf8"))
          .split("\n")
          .filter(Boolean);
        const renamed = records.map((line) =>
          JSON.stringify({ ...JSON.parse(line), red: "<b>me</b>" }),
        );
        await click("Import");
        await page
          .getByLabel("Or files")
          .setInputFiles({ name: "a", mimeType: "", buffer: Buffer.from(renamed.join("\r\n")) });
        await page.getByRole("dialog").getByRole("cell", { name: "<b>me</b>" }).waitFor();
        await isAccessible();
        await page.locator("dialog .games button").first().click();
        await at(JSON.parse(records[0]).moves);
        await click("Import");
        await click("Set up by hand");
        await click("Clear");
        await column(4).click();
        await column(4).click();
        await click("Done");
        await sees("red has 2 stones");
        await click("Remove");
        await column(4).click();
        await click("Done");
        await at("7/7/7/7/7/3r3 y");
      },
      { allowed: /400/ },
    ));

  test("an answer that ends the game is shown as a win, and counts", () =>
    visit(`${site.url}?view=puzzles&pos=41574576443264522722423`, async ({ sees, column }) => {
      await sees("Only one move");
      await column(3).click();
      await sees("You have won");
      await sees("Solved 1 of 1");
    }));

  test("puzzles keep their progress, on a phone", () =>
    visit(
      `${site.url}?view=puzzles`,
      async ({ page, sees, click, column, isAccessible }) => {
        await sees("Only one move");
        const puzzle = await page.evaluate(() =>
          JSON.parse(localStorage["quatre 2 puzzles puzzle"]),
        );
        await column(puzzle.solution).tap();
        // The puzzle is picked by chance, and the end of its game takes the verdict's place.
        await sees(/Right!|You have won|It is a draw/);
        await sees(/Play it out|The game is over/);
        await isAccessible();
        await page.reload();
        await sees("Solved 1 of 1");
        await click("Next puzzle");
        await sees("Only one move");
        await click("Solution");
        await sees("Solved 1 of 2");
      },
      PHONE,
    ));
});
