/** An address only points at a game, so no way of getting about changes or loses one. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { bothWays, PUZZLES, TWO_PLAYERS, visit } from "./visitor.js";

const query = (page, field) => new URL(page.url()).searchParams.get(field);

/** Waits for the empty board, and then plays these moves for both sides. */
async function begin({ page, sees, at }, moves) {
  await sees("Choose a column");
  await page.keyboard.type(moves);
  await at(moves);
}

bothWays((site) => {
  const withTwo = (name, work) => test(name, () => visit(site.url, work, TWO_PLAYERS));

  withTwo("a bookmark of the start page opens the game", async (own) => {
    await own.sees("Choose a column");
    const bookmark = own.page.url();
    await begin(own, "443");
    await (await own.tab(bookmark)).stones(3);
    await own.page.goto(bookmark);
    await own.stones(3);
  });

  withTwo("a game is there after leaving the site with Back", async (own) => {
    await begin(own, "443");
    await own.page.goBack();
    assert.equal(own.page.url(), "about:blank");
    await own.page.goForward();
    await own.stones(3);
  });

  test("another side in a second tab leaves the first tab's game as it was", () =>
    visit(site.url, async ({ page, sees, column, stones, tab }) => {
      await sees("Choose a column");
      await column(4).click();
      await stones(2);
      const second = await tab(site.url);
      await second.stones(2);
      await second.page.getByLabel("You play").selectOption("yellow");
      await second.stones(3);
      await page.reload();
      await sees("Your move.");
      await stones(2);
      assert.equal(await page.getByLabel("You play").inputValue(), "red");
    }));

  withTwo("a review outlasts Back, a reload and another view", async (own) => {
    const { page, click, sees } = own;
    await begin(own, "1212121");
    await click("Review the game");
    await sees("Accuracy: red");
    const ways = [
      () =>
        page
          .goBack()
          .then(() => sees("Rematch"))
          .then(() => page.goForward()),
      () =>
        click("Puzzles")
          .then(() => sees("Only one move"))
          .then(() => click("Analyse")),
    ];
    await page.evaluate(
      () =>
        (window.fetch = ((fetch) => (url, how) =>
          /review/.test(url) ? Promise.reject() : fetch(url, how))(fetch)),
    );
    for (const way of [...ways, () => page.reload()]) {
      await way();
      await sees("Accuracy: red");
    }
  });

  test("a study gains the line that was played on from it", () =>
    visit(
      `${site.url}?pos=445`,
      async ({ page, click, at, column, moves, sees }) => {
        await click("Back");
        await at("44");
        await column(1).click();
        await at("441");
        await click("Play from here");
        await sees("Your move.");
        await page.keyboard.type("77");
        await at("44177");
        await click("Analyse");
        await moves("1.4 2.4 3.5 3.1 4.7 5.7");
        await page.evaluate(() => history.go(-2));
        await at("441");
        await moves("1.4 2.4 3.5 3.1 4.7 5.7");
      },
      TWO_PLAYERS,
    ));

  withTwo("Analyse shows the present position of a game that has gone on", async (own) => {
    const { page, click, at, sees } = own;
    await begin(own, "44");
    await click("Analyse");
    await sees("Red can win");
    await click("Play");
    await sees("Your move.");
    await page.keyboard.type("55");
    await at("4455");
    await page.reload();
    await sees("Your move.");
    await click("Analyse");
    await sees("Red can win in 2 moves.");
  });

  test("a puzzle counts once in two tabs, and a link to a practice sets no best", () =>
    visit(`${site.url}?view=puzzles&pos=${PUZZLES[0]}`, async (first) => {
      const second = await first.tab(`${site.url}?view=puzzles&pos=${PUZZLES[0]}`);
      for (const tab of [first, second]) await tab.sees("Only one move");
      for (const tab of [first, second]) {
        await tab.column(4).click();
        await tab.sees("Play it out");
      }
      await second.sees("Solved 1 of 1");
      await first.page.goto(`${site.url}?view=practice&pos=444444`);
      await first.sees("Good moves: 0.");
      await first.page.goto(`${site.url}?view=practice&pos=`);
      await first.sees("Your best run without help: 0.");
    }));

  test("a pasted link opens at its position, in its game", () =>
    visit(site.url, async ({ sees, bring, at, moves }) => {
      await sees("Choose a column");
      await bring(`${site.url}?pos=445&game=4453623`);
      await at("445");
      await moves("1.4 2.4 3.5 4.3 5.6 6.2 7.3");
    }));

  test("a second file replaces the first, and its open game is marked and keeps its place", () =>
    visit(site.url, async ({ page, sees, bring, click, at }) => {
      const games = [..."1234567"].flatMap((one) =>
        [..."12345"].map((other) => `44${one}${other}`),
      );
      await sees("Choose a column");
      await bring(["1212\n3434\n"]);
      await click("1. 1212");
      await at("1212");
      await bring([games.join("\n")]);
      await page.locator("dialog .games").waitFor();
      await click("Close");
      const list = page.locator("#panel .games:not(.past)");
      assert.equal(await list.getByRole("button").count(), 35);
      await list.getByText("30. ").scrollIntoViewIfNeeded();
      const scrolled = await list.evaluate((list) => list.scrollTop);
      await click(`30. ${games[29]}`);
      await at(games[29]);
      assert.equal(await list.locator("[aria-current=true]").textContent(), `30. ${games[29]}`);
      assert(scrolled > 0 && scrolled === (await list.evaluate((list) => list.scrollTop)));
    }));

  test("a review passes over the opening that a match gave", () =>
    visit(site.url, async ({ sees, bring, click }) => {
      await sees("Choose a column");
      await bring([(await readFile("tests/stored/v1.games.jsonl", "utf8")).split("\n")[0]]);
      await click("Review this line");
      // These are the figures of `quatre review`. With the first four moves judged, red would have less.
      await sees("Accuracy: red 100%, yellow 67%.");
    }));

  withTwo(
    "a digit after a menu is a stone, and New game has a way back",
    async ({ page, sees, click, at, stones }) => {
      await sees("Choose a column");
      await page.getByLabel("Rows").focus();
      await page.getByLabel("Rows").selectOption("7");
      await page.waitForURL(/7x7/);
      await page.keyboard.type("4");
      await at("4");
      assert.equal(query(page, "size"), "7x7");
      await click("New game");
      await stones(0);
      await click("Back to your last game");
      await stones(1);
    },
  );

  withTwo("a rematch lets the other colour begin, and the score runs on", async (own) => {
    const { page, click, sees } = own;
    await begin(own, "1212121");
    await click("Rematch");
    await sees("Yellow to move.");
    await begin(own, "3434343");
    await page.locator(".banner", { hasText: "Yellow wins." }).waitFor();
    assert.equal(await page.locator(".seats").textContent(), "Red1Yellow1");
    await click("Review the game");
    await sees("Move 7, yellow's 3");
    await page.getByLabel("Name").fill("<b>Final</b>");
    await page.keyboard.press("Tab");
    await sees("<b>Final</b>, yellow won");
    page.once("dialog", (question) => question.accept());
    await click("Delete “Two players, red won”");
    assert.equal(await page.locator(".past button").count(), 2);
  });

  withTwo(
    "Five-in-a-Row is chosen by its name, and a new game fills its sides again",
    async ({ page, click, stones, column }) => {
      await page.getByRole("combobox", { name: "Game", exact: true }).selectOption("five-in-a-row");
      await stones(12);
      await column(5).click();
      await stones(13);
      await click("New game");
      await stones(12);
    },
  );

  test("Analyse chooses its board, and takes a usual board while it shows a larger one", () =>
    visit(`${site.url}?pos=5&size=9x7`, async ({ page, sees, bring }) => {
      assert.equal(await page.getByRole("combobox", { name: "Columns" }).inputValue(), "9");
      await bring(".......\n".repeat(4) + "...oo..\n...xx..");
      await sees("Red can win in 2 moves.");
      await page.getByLabel("Rows").selectOption("4");
      await page.waitForURL(/7x4/);
      await page.getByText("What the marks mean").click();
      await sees("Red would complete a line here.");
    }));

  test("Share gives the puzzle, the board that is being set up, and nothing from Coach", () =>
    visit(
      `${site.url}?view=puzzles&pos=${PUZZLES[0]}`,
      async ({ page, sees, click, column }) => {
        await sees("Only one move");
        await column(4).click();
        await sees("Play it out");
        await click("Share");
        assert.match(
          await page.getByLabel("Link").inputValue(),
          RegExp(`pos=${PUZZLES[0]}&view=puzzles$`),
        );
        await page.goto(`${site.url}?view=setup&pos=44`);
        await click("Yellow");
        await column(1).click();
        await click("Share");
        assert.equal(
          await page.getByLabel("FEN", { exact: true }).inputValue(),
          "7/7/7/7/3y3/y2r3 r",
        );
        await click("Close");
        await column(1).click();
        await click("Done");
        await sees("red has 1 stones and yellow 3");
        await click("Coach");
        await page.getByRole("button", { name: "Share", disabled: true }).waitFor();
      },
      { allowed: /400/ },
    ));

  withTwo(
    "a button keeps the focus when it is turned off, and sound can be turned off",
    async (own) => {
      const { page, at } = own;
      await page.evaluate(() => {
        const { start } = OscillatorNode.prototype;
        window.tones = 0;
        OscillatorNode.prototype.start = function (time) {
          window.tones += 1;
          start.call(this, time);
        };
      });
      await begin(own, "4");
      await page.getByLabel("Sound").uncheck();
      await page.keyboard.type("4");
      await at("44");
      assert.equal(await page.evaluate(() => window.tones), 1);
      await page.getByRole("button", { name: "Take back" }).focus();
      for (const pos of ["4", ""]) {
        await page.keyboard.press("Enter");
        await at(pos);
      }
      assert.equal(await page.evaluate(() => document.activeElement.textContent), "Take back");
    },
  );
});
