/** Reviews, the coach, the lesson on Min-Max, and French. */

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { test } from "node:test";
import french from "../page/js/lang/fr.js";
import { bothWays, PHONE, visit } from "./visitor.js";

const PGN = ["4141414", "3131313"]
  .map((moves) => `[White "Bo"]\n[Black "Ada"]\n\n${[...moves].join(" ")} 1-0\n`)
  .join("\n");

test("the catalogue has every phrase and no other", async () => {
  const sources = (await readdir("web", { recursive: true })).filter((name) =>
    /^(page|static).*\.js$/.test(name),
  );
  const texts = await Promise.all(sources.map((name) => readFile(`web/${name}`, "utf8")));
  const phrases = [...texts.join("").matchAll(/\b(?:t|word)\(\s*"([^"]*)"/g)].map(
    (found) => found[1],
  );
  assert.deepEqual(Object.keys(french).sort(), [...new Set(phrases)].sort());
  for (const own of Object.values(french)) assert.doesNotMatch(own, / [:;!?»]|« /);
  const names = (phrase) => phrase.match(/\{\w+\}/g)?.sort();
  for (const [phrase, own] of Object.entries(french)) assert.deepEqual(names(own), names(phrase));
});

bothWays((site) => {
  test("a review of a large board uses its proof, does not block the page, and can be cancelled", () =>
    visit(
      `${site.url}?pos=3333534&size=8x7`,
      async ({ page, sees, click, at, bring, fits }) => {
        await click("Review this line");
        await sees("The game never turned: from move 1 on it was a win for red.");
        await sees("Estimated accuracy: red 100%, yellow 67%.");
        await fits();
        await bring(`${site.url}?pos=556611&size=9x8`);
        await at("556611");
        await click("Review this line");
        await click("Back");
        await click("Back");
        await sees("Red can win in 2 moves.");
        await click("Cancel");
        await page.getByRole("button", { name: "Review this line" }).waitFor();
      },
      PHONE,
    ));

  test("the coach finds a habit, drills it, and its progress can be brought back", async () => {
    let saved;
    await visit(
      `${site.url}?view=coach`,
      async ({ page, sees, click, column, at, bring, isAccessible }) => {
        await sees("Finish a game");
        await bring([PGN]);
        await page.getByLabel("Player").selectOption({ label: "Ada" });
        await click("Find their habits");
        await sees("Allowed a win in one: 2 of 2 times");
        await isAccessible();
        await page.reload();
        await click("Make drills of these mistakes");
        await click("Start the drills");
        await at("41414");
        await sees("You went wrong here.");
        assert.equal(await page.locator(".heads").textContent(), "");
        // The second press comes before the first has its answer, and plays no stone.
        await column(4).evaluate((button) => (button.click(), button.click()));
        await sees(/It returns in 1 day\. ./);
        await at("414144");
        await isAccessible();
        await click("Min-Max");
        await page.getByLabel("Run of 2").fill("7");
        await page.keyboard.press("Tab");
        await sees(/: 7$/);
        await click("Coach");
        const [download] = await Promise.all([page.waitForEvent("download"), click("Export")]);
        saved = await readFile(await download.path(), "utf8");
      },
    );
    const { length } = JSON.parse(saved).drills;
    await visit(
      `${site.url}?view=coach`,
      async ({ page, sees, click, bring }) => {
        await sees("Finish a game");
        await bring([saved, saved, await readFile("tests/stored/v1.progress.json", "utf8")]);
        await sees("Your progress is back.");
        await click("Close");
        await sees("Games: 1.");
        await sees(`Due now: ${length - 1} of ${length}.`);
        await bring([saved.replace("41414", "48")]);
        await sees("no column 8");
        assert.doesNotMatch(await page.locator("dialog").textContent(), /No position was found/);
        await click("Close");
        await click("Min-Max");
        assert.equal(await page.getByLabel("Run of 2").inputValue(), "7");
      },
      { allowed: /400/ },
    );
  });

  test("a slip in practice is tried again, and ends the run", () =>
    visit(
      `${site.url}?view=practice`,
      async ({ page, sees, click, column, stones, isAccessible }) => {
        await sees("Your move, as red.");
        await column(4).click();
        await stones(2);
        await sees("Good moves: 1. Slips: 0. Your best run without help: 1.");
        await click("Start again");
        await stones(0);
        await column(3).click();
        await sees("That gives it away.");
        await stones(0);
        await click("Hint");
        await page.locator(".heads > :nth-child(4).best").waitFor();
        await isAccessible();
        await click("Why not?");
        await sees("Neither player can force a win");
      },
    ));

  test("a solved puzzle explains its digits, and drops its verdict once the game goes on", () =>
    visit(`${site.url}?pos=452521545422&view=puzzles`, async ({ page, sees, column }) => {
      await sees("Only one move wins.");
      await column(5).click();
      await page.locator(".rule", { hasText: /^1\. / }).waitFor();
      await sees("Red to move.");
      await column(7).click();
      await page.getByText("is the only move").waitFor({ state: "detached" });
    }));

  test("any position is practised as its winner, and following the plan wins it", () =>
    visit(`${site.url}?pos=44444432655552222`, async ({ page, sees, click, column }) => {
      await click("Practise this");
      await sees("Your move, as yellow.");
      await page.getByLabel("Show the plan").check();
      await sees("Yellow wins with this plan");
      assert((await page.locator("#board .digit").count()) > 3);
      const rules = page.locator(".card:has(.rule)");
      assert(await rules.evaluate((card) => card.scrollHeight <= card.clientHeight + 1));
      assert.match(await rules.innerText(), /^1\. /m);
      const [end, turn] = [
        page.getByText("You have won."),
        page.getByText("Your move, as yellow."),
      ];
      while (!(await end.isVisible())) {
        await click("Hint");
        const arrow = page.locator(".heads .best");
        await column(
          await arrow.evaluate((own) => [...own.parentNode.children].indexOf(own) + 1),
        ).click();
        await arrow.waitFor({ state: "detached" });
        await end.or(turn).waitFor();
      }
      await sees("Slips: 0.");
      await page.getByLabel("Show the plan").uncheck();
      await page.getByLabel("You play").selectOption("red");
      await sees("Your move, as red.");
    }));

  test("the strategy is learnt from its first move", () =>
    visit(`${site.url}?view=coach`, async ({ page, sees, click, column, stones }) => {
      await click("Learn the strategy");
      await sees("Learnt: 0 of");
      await column(4).click();
      await sees("Learnt: 1 of");
      await click("Next drill");
      await stones(2);
      await page.reload();
      await sees("What does the winning strategy play here for red?");
      await stones(2);
    }));

  test("the lesson opens at its first step, obeys the arrow keys, and says why a move was cut", () =>
    visit(`${site.url}?view=minmax`, async ({ page, sees, click, at }) => {
      await at("4453");
      await sees("Min-Max looks a few moves ahead");
      await sees("Max is red, who is to move");
      await page.keyboard.press("ArrowRight");
      await sees("After 4 it is Min's turn");
      await page.keyboard.press("End");
      await click("The moves after 1");
      await page.locator(".tree .cut").first().click();
      await sees(/An earlier move already holds Max to .* and Max is sure of 27 elsewhere/);
      await page.goto(`${site.url}?view=minmax&pos=12121`);
      await sees("Max is yellow, who is to move");
      await page.keyboard.press("End");
      await sees("a win for Min in 1");
    }));

  test("no guess has only one choice", () =>
    visit(`${site.url}?view=minmax&pos=4453`, async ({ page, sees }) => {
      await sees("Max is red, who is to move");
      await page.getByLabel("Let me guess each value").check();
      const [step, counts] = [page.getByRole("group", { name: "Step by step" }), new Set()];
      const slider = page.getByRole("slider");
      while ((await slider.inputValue()) !== (await slider.getAttribute("max"))) {
        const before = await slider.inputValue();
        await page.keyboard.press("ArrowRight");
        await page.waitForFunction(
          (old) => document.querySelector("[type=range]").value !== old,
          before,
        );
        counts.add(await step.getByRole("button").count());
      }
      assert(counts.size > 1 && !counts.has(1), [...counts].join());
    }));

  test("under French, no refusal is English", () =>
    visit(
      `${site.url}?view=minmax&pos=4453`,
      async ({ page, sees, bring }) => {
        await page.getByLabel("Suite de 2", { exact: true }).fill("20000");
        await page.keyboard.press("Tab");
        await sees("Les points sont des nombres entiers");
        const progress = await readFile("tests/stored/v1.progress.json", "utf8");
        const forms = (await readdir("tests/forms", { recursive: true })).filter((name) =>
          name.includes("."),
        );
        const bad = [
          "4458",
          "4444444",
          "bonjour",
          "12121212",
          "[3,3,4,2]",
          "7/7/7/7/3r3/7 y",
          "7/7/7/7/7/rr5 y",
          "7/7/7/7/7/6 r",
          "{",
          '{"a":1}',
          "\0\0\0",
          "4.5",
          '"',
          '{"logbook":1}',
          '{"logbook":9}',
          progress.replace("41414", "48"),
          progress.replace('"practice":6', '"practice":"x"'),
          "4".repeat(900_000),
        ];
        for (const name of forms) bad.push(await readFile(`tests/forms/${name}`, "utf8"));
        await bring(bad);
        await page.locator("dialog .loss").first().waitFor();
        const said = await page.locator("dialog .loss").allTextContents();
        for (const query of [
          "pos=4458",
          "size=3x3",
          "size=7",
          "connect=9",
          "view=puzzles&pos=4455",
          "view=puzzles&pos=1212121",
        ]) {
          await page.goto(`${site.url}?${query}`);
          said.push(await page.locator("#problem p").textContent());
        }
        assert(said.length >= 25);
        // What the visitor typed is quoted as it is.
        for (const text of said)
          assert.doesNotMatch(
            text.replace(/'.*'/, ""),
            /\b(the|is|not|no|of|and|has|line|move|column|expected|invalid|cannot)\b/i,
          );
      },
      { locale: "fr", allowed: /400/ },
    ));

  test("Min-Max is a lesson, on a phone", () =>
    visit(
      `${site.url}?pos=4453&view=minmax`,
      async ({ page, sees, click, stones, isAccessible }) => {
        await sees("Max is red, and Min is yellow. It visits 34 nodes, and the cuts save 23.");
        await sees("Max is red, who is to move");
        await click("Last step");
        await sees("Max has seen every move, and plays 6, which is worth 27.");
        await click("6: Min 27");
        await sees("Red d1 e1 f1, can grow: 130");
        await sees("Max's points less Min's: 130 − 3 = 127.");
        await sees("Red played 6. Yellow to move.");
        await click("The moves after 1");
        await sees(/: cut, saves 1$/);
        await isAccessible();
        await page.getByLabel("Try the moves from left to right").check();
        await page.getByLabel("Let me guess each value").check();
        await sees("Max is red, who is to move");
        await click("Next step");
        await sees("After 1 it is Min's turn");
        for (let move = 1; move <= 7; move++) {
          await click("Next step");
          await sees(`After ${move} the search goes no deeper`);
        }
        await stones(6);
        await click("Next step");
        await sees("Min chooses here. Which value moves up?");
        await sees("1: Min …");
        const leaves = await page.locator(".tree button.leaf").allTextContents();
        await click(String(Math.min(...leaves.map((text) => Number(text.split(" ").at(-1))))));
        await sees("Right! Min has seen every move here, and the lowest value moves up");
      },
      PHONE,
    ));

  test("typing weights plays no stone, and a bad one is not kept", () =>
    visit(
      `${site.url}?pos=4453&view=minmax`,
      async ({ page, sees, at }) => {
        await page.getByLabel("Run of 2").fill("7");
        await page.keyboard.press("Tab");
        await sees("Yellow c1 d2: 7");
        await page.keyboard.type("25");
        await page.keyboard.press("Tab");
        for (const [bad, cause] of [
          ["1.5", "Each weight is a whole number."],
          ["99999999", /99999999/],
        ]) {
          await page.getByLabel("Run of 4+").fill(bad);
          await page.keyboard.press("Tab");
          await sees(cause);
        }
        await at("4453");
        const points = await page.evaluate(() =>
          JSON.parse(localStorage["quatre 2 minmax points"]),
        );
        assert.deepEqual(points, [7, 25, 500, 10, 100, 500]);
      },
      { allowed: /400/ },
    ));

  test("a bad weight that is typed while a good one is judged is not kept", () =>
    visit(
      `${site.url}?pos=4453&view=minmax`,
      async ({ page, sees }) => {
        await page.getByLabel("Run of 2").evaluate((input) => {
          for (input.value of ["7", "99999999"]) input.dispatchEvent(new Event("change"));
        });
        await sees(/99999999/);
        await sees("Yellow c1 d2: 7");
        const points = await page.evaluate(() =>
          JSON.parse(localStorage["quatre 2 minmax points"]),
        );
        assert.deepEqual(points, [7, 30, 500, 10, 100, 500]);
      },
      { allowed: /400/ },
    ));

  test("the browser's language is the page's, unless another is chosen", () =>
    visit(
      `${site.url}?pos=4455`,
      async ({ page, sees, click }) => {
        await sees("Rouge peut gagner en 2 coups.");
        await click("Bilan de cette suite");
        await sees("La partie a basculé au coup 4");
        assert.equal(await page.locator("html").getAttribute("lang"), "fr");
        await page.getByLabel("Langue").selectOption("en");
        await sees("Red can win in 2 moves.");
      },
      { locale: "fr-CA" },
    ));
});
