/** Nothing that a visitor has done is lost. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { actions, bothWays, PUZZLES, TWO_PLAYERS, visit } from "./visitor.js";

const storedIn = async (version) =>
  JSON.parse(await readFile(`tests/stored/v${version}.page.json`, "utf8"));

bothWays((site) => {
  test("a game and an analysis outlast the puzzles and a new visit", () =>
    visit(
      `${site.url}?pos=112`,
      async ({ page, sees, click, at, stones }) => {
        await click("Play");
        await sees("Choose a column");
        await page.keyboard.type("443");
        await at("443");
        await click("Puzzles");
        await sees("Only one move");
        await page.evaluate(() => history.go(-2));
        await at("112");
        await click("Play");
        await at("443");
        await page.goto(site.url);
        await stones(3);
      },
      TWO_PLAYERS,
    ));

  test("a link poses its own puzzle, and two tabs both count", () =>
    visit(`${site.url}?view=puzzles&pos=${PUZZLES[0]}`, async (first) => {
      await first.sees("Only one move");
      const second = actions(await first.page.context().newPage());
      await second.page.goto(`${site.url}?view=puzzles&pos=${PUZZLES[1]}`);
      for (const [index, tab] of [first, second].entries()) {
        await tab.sees("Yellow to move. Only one move wins.");
        await tab.at(PUZZLES[index]);
        await tab.column(4).click();
        await tab.sees("Play it out as yellow");
      }
      await first.page.reload();
      await first.sees("Solved 2 of 2");
      await first.sees("Play it out as yellow");
    }));

  test("a tab that has not yet heard of a solved puzzle does not undo it", () =>
    visit(`${site.url}?view=puzzles&pos=${PUZZLES[0]}`, async (first) => {
      await first.sees("Only one move");
      await first.column(4).click();
      await first.sees("Solved 1 of 1");
      const second = actions(await first.page.context().newPage());
      await second.page.addInitScript(() => {
        const real = localStorage;
        const late = Object.create({
          setItem: (key, text) => ((late[key] = text), real.setItem(key, text)),
          removeItem: (key) => (delete late[key], real.removeItem(key)),
        });
        Object.defineProperty(window, "localStorage", { value: late });
      });
      await second.page.goto(`${site.url}?view=puzzles&pos=${PUZZLES[1]}`);
      await second.sees("Only one move");
      await second.sees("Solved 0 of 0");
      await second.column(4).click();
      await second.sees("Solved 1 of 1");
      await first.page.reload();
      await first.sees("Solved 2 of 2");
    }));

  test("a reload keeps the later moves, and Back the earlier game", () =>
    visit(`${site.url}?pos=4453`, async ({ page, click, at, column, bring, moves }) => {
      await click("Back");
      await at("445");
      await page.goto(`${page.url()}&again`);
      await moves("1.4 2.4 3.5 4.3");
      await column(1).click();
      await at("4451");
      await page.reload();
      await moves("1.4 2.4 3.5 4.3 4.1");
      await bring("4411");
      await moves("1.4 2.4 3.1 4.1");
      await page.goBack();
      await moves("1.4 2.4 3.5 4.3 4.1");
    }));

  test("all dropped files are read, and their list stays", () =>
    visit(site.url, async ({ page, sees, click, at, bring }) => {
      await sees("Choose a column");
      await bring(["1212121\n4455\n", "\ufeffmoves\r\n776\r\n"]);
      await click("1. 776");
      await at("776");
      await page.locator("dialog").waitFor({ state: "detached" });
      await click("1. 1212121, red won");
      await at("1212121");
    }));

  test("a loss stays one after a change of sides", () =>
    visit(`${site.url}?view=play&pos=121272`, async ({ page, sees, column }) => {
      await sees("Your move.");
      await column(7).click();
      await sees("The computer has won.");
      await page.getByLabel("You play").selectOption("yellow");
      await sees("Red played");
      await sees("Against Steady (4), you lost");
    }));

  test("the coach blames nobody for the moves that they were given", () =>
    visit(`${site.url}?view=play&pos=121272`, async ({ sees, click, column }) => {
      for (const round of [1, 2]) {
        await sees("Your move.");
        await column(7).click();
        await sees("The computer has won.");
        if (round === 1) await click("Take back");
      }
      await click("Coach");
      await sees("Games: 1. Mistakes: 1.");
    }));

  test("a failed request gets a message, and another try", () =>
    visit(site.url, async ({ page, sees, click, column, stones }) => {
      await sees("Choose a column");
      await page.evaluate(() => {
        const [{ fetch }, { postMessage }] = [window, Worker.prototype];
        const fails = (route) => window.isBroken && /(move|analyse)$/.test(route);
        window.isBroken = true;
        window.fetch = (url, how) =>
          fails(url) ? Promise.reject(new TypeError()) : fetch(url, how);
        Worker.prototype.postMessage = function (message) {
          return fails(message.route)
            ? this.dispatchEvent(new Event("error"))
            : postMessage.call(this, message);
        };
      });
      const mend = async (waiting) => {
        await sees(/The engine (did not answer|could not run)/);
        assert.equal(await page.getByText(waiting).count(), 0);
        await page.evaluate(() => (window.isBroken = false));
        await click("Try again");
      };
      await column(4).click();
      await mend("thinking");
      await stones(2);
      await page.evaluate(
        () =>
          history.pushState(null, "", "?pos=5&size=9x8") || dispatchEvent(new Event("popstate")),
      );
      await sees("Still solving");
      await page.evaluate(() => (window.isBroken = true));
      await mend("Still solving");
      await sees("Still solving");
    }));

  test("a pasted link keeps its board, and a board its colours", () =>
    visit(`${site.url}?size=8x7&pos=4455`, async ({ page, sees, click, at, column, bring }) => {
      const board = () =>
        page.evaluate(() =>
          ["size", "connect"].map((name) => new URLSearchParams(location.search).get(name)),
        );
      await sees("Red can win");
      await bring(`${site.url}?pos=99&size=9x6&connect=5`);
      await at("99");
      assert.deepEqual(await board(), ["9x6", "5"]);
      await bring(`${site.url}?pos=44`);
      await at("44");
      assert.deepEqual(await board(), [null, null]);
      await bring(".......\n".repeat(4) + "...r...\n..yyy.r");
      await sees("Whatever red plays");
      await page.reload();
      await sees("Whatever red plays, yellow wins at once.");
      assert.equal(await page.locator("#board .stone.yellow:not(.next)").count(), 3);
      await click("Import");
      await click("Set up by hand");
      await click("Clear");
      await click("Yellow");
      await column(1).click();
      await click("Done");
      await sees("Red to move.");
      assert.equal(await page.locator("#board .stone.yellow:not(.next)").count(), 1);
    }));

  test("what is ambiguous is settled by a menu, and no message names a flag", () =>
    visit(site.url, async ({ page, sees, at, bring }) => {
      await sees("Choose a column");
      await bring("[3,3,4,2]");
      await sees("may count from 0 or from 1");
      assert.doesNotMatch(await page.locator("dialog").textContent(), /--/);
      await page.getByLabel("Columns count from").selectOption("0-6");
      await at("4453");
    }));

  for (const version of [1, 2])
    test(`what was stored in version ${version} is all there`, async () =>
      visit(
        `${site.url}?view=puzzles`,
        async ({ page, sees, click, at }) => {
          await sees("Solved 7 of 9, and 2 in a row.");
          await at(PUZZLES[0]);
          await click("Min-Max");
          await sees("It visits 400 nodes.");
          assert.equal(await page.getByLabel("Run of 2").inputValue(), "7");
          await click("Analyse");
          assert(await page.getByLabel("Draw the reason").isChecked());
          await click("Play");
          assert.equal(await page.getByLabel("Opponent").inputValue(), "7");
          const now = await page.evaluate(() => ({ ...localStorage }));
          for (const [key, value] of Object.entries(await storedIn(2)))
            assert.deepEqual(JSON.parse(now[key]), value);
        },
        { stored: await storedIn(version) },
      ));

  for (const name of ["v2.page-games", "v3.page"])
    test(`the games, drills and scores of ${name} are all there`, async () =>
      visit(
        site.url,
        async ({ page, sees, click, moves }) => {
          for (const round of [1, 2]) {
            if (round === 2) await page.goto(site.url);
            await sees("Red played 5. Yellow to move.");
            assert.equal(await page.getByLabel("You play").inputValue(), "yellow");
            assert.equal(await page.locator("#board .stone.yellow:not(.next)").count(), 2);
            await click("Analyse");
            await moves("3.4 4.5 4.1");
            await click("Coach");
            await sees("Games: 1.");
            await sees(/Due now: \d+ of/);
            await click("Practise");
            await sees("Your best run without help: 6.");
          }
        },
        { stored: JSON.parse(await readFile(`tests/stored/${name}.json`, "utf8")) },
      ));

  test("a storage that is too full to migrate loses nothing", async () =>
    visit(`${site.url}?view=puzzles`, async ({ page, sees }) => {
      await sees("Only one move");
      await page.evaluate(
        (stored) => {
          localStorage.clear();
          localStorage["quatre 1 puzzles"] = JSON.stringify(stored["quatre 1 puzzles"]);
          for (let step = 1 << 23; step >= 1; step /= 2)
            try {
              localStorage.filler = (localStorage.filler ?? "") + "x".repeat(step);
            } catch {
              // A smaller step may fit.
            }
        },
        await storedIn(1),
      );
      for (const isFull of [true, true, false, false]) {
        if (!isFull) await page.evaluate(() => delete localStorage.filler);
        await page.reload();
        await sees("Solved 7 of 9, and 2 in a row.");
        assert.equal(await page.evaluate(() => "quatre 1 puzzles" in localStorage), isFull);
      }
    }));
});
