import AxeBuilder from "@axe-core/playwright";
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, describe, test } from "node:test";
import { files, launch, program } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" };

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Runs `work` on a new visitor's page, which must log no error and load nothing from elsewhere. */
async function visit(url, work, { allowed = /^$/, ...options } = {}) {
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on(
    "request",
    (request) => request.url().includes("//127.0.0.1:") || errors.push(request.url()),
  );
  await page.goto(url);
  await work({
    page,
    sees: (text) => page.getByText(text).first().waitFor(),
    click: (name) => page.getByRole("button", { name, exact: true }).click(),
    column: (number) => page.getByRole("button", { name: `Column ${number}:` }),
    at: (pos) => page.waitForURL((url) => url.searchParams.get("pos") === pos),
    async isAccessible() {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
      );
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
  });
  assert.deepEqual(
    errors.filter((error) => !allowed.test(error)),
    [],
  );
  await context.close();
}

for (const way of [program, files]) {
  describe(`served by ${way.name}`, () => {
    let site;
    before(async () => (site = await way()));
    after(() => site.stop());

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
            .locator(".stone:not(.next)")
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
        await sees("Red's 1: blunder. Best was 4.");
        await isAccessible();
        await click("Replay the mistakes");
        await sees("Find a better move");
        await column(2).click();
        await sees("Try again.");
        await column(4).click();
        await sees("Right!");
      }));

    test("two players on another board, by keyboard", () =>
      visit(site.url, async ({ page, sees, at, column }) => {
        await page.getByLabel("Opponent").selectOption("0");
        await page.getByRole("combobox", { name: "Columns" }).selectOption("9");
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
        assert.equal(await page.locator(".mark.decisive").count(), 2);
        await page.keyboard.press("ArrowLeft");
        await at("445");
        await column(3).click();
        await page.locator(".variation").waitFor();
        await isAccessible();
        await page.goBack();
        await sees("Red played 5.");
        await click("Share");
        await click("Copy FEN");
        await sees("Copied the FEN.");
        assert.equal(
          await page.evaluate(() => navigator.clipboard.readText()),
          "7/7/7/7/3y3/3rr2 y",
        );
        await click("Copy picture");
        await sees("Copied the picture.");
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
          await page
            .getByRole("textbox")
            .first()
            .fill("0000000\n".repeat(4) + "0002000\n0021100");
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
            .getByLabel("Or a file")
            .setInputFiles({ name: "a", mimeType: "", buffer: Buffer.from(renamed.join("\r\n")) });
          await page.getByRole("cell", { name: "<b>me</b>" }).waitFor();
          await isAccessible();
          await page.locator(".games button").first().click();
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

    test("puzzles keep their progress, on a phone", () =>
      visit(
        `${site.url}?view=puzzles`,
        async ({ page, sees, click, column, isAccessible }) => {
          await sees("Only one move");
          const { puzzle } = await page.evaluate(() =>
            JSON.parse(localStorage["quatre 1 puzzles"]),
          );
          await column(puzzle.solution).tap();
          await sees("Right!");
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

    test("Min-Max, on a phone", () =>
      visit(
        `${site.url}?pos=4453&view=minmax`,
        async ({ page, sees, click, isAccessible }) => {
          await sees("Max is red, and chooses 6. It visited 34 nodes, and the cuts saved 23.");
          await click("6: Min 27");
          await sees("Red d1 e1 f1, can grow: 130");
          await click("The moves after 1");
          await sees(/: cut$/);
          await isAccessible();
          await click("From the start");
          await click("Next visit");
          await sees("Visit 2, with Min to move. Max is sure of -∞");
          await page.getByLabel("Alpha-beta").uncheck();
          await sees("It visited 57 nodes.");
          await page.getByLabel("Run of 2").fill("7");
          await page.keyboard.press("Tab");
          await sees("Yellow c1 d2: 7");
        },
        PHONE,
      ));
  });
}

test("the static page is small at first, and then works offline", async (context) => {
  const site = await files();
  context.after(site.stop);
  const release = {};
  site.held.book = new Promise((resolve) => (release.resolve = resolve));
  await visit(`${site.url}?pos=`, async ({ page, sees }) => {
    await sees("wins in 21");
    const bytes = [...site.served.values()].reduce((sum, size) => sum + size);
    context.diagnostic(`${bytes} bytes before the full book`);
    assert(bytes <= 600_000);
    release.resolve();
    await page.locator("html[data-book=full]").waitFor();
    for (const file of ["engine/full.book", "engine/full.wasmz"]) {
      await page.waitForFunction((file) => caches.match(file), file);
    }
    site.stop();
    await page.goto(`${site.url}?pos=226744515337`);
    await page.locator("html[data-book=full]").waitFor();
    await sees("Red can win in 9 moves");
  });
});

test("a signal ends a search in the browser, and the solver goes on", async (context) => {
  const site = await files();
  context.after(site.stop);
  await visit(site.url, async ({ page }) => {
    const [cut, refusal, whole] = await page.evaluate(async () => {
      const { createSolver } = await import(new URL("engine/index.js", location.href));
      const solver = await createSolver({ book: "none" });
      const request = { pos: "444444", time: 10_000 };
      const first = solver.askAsync("analyse", request, AbortSignal.abort());
      const second = solver.askAsync("position", {}).catch((error) => error.message);
      return [await first, await second, await solver.askAsync("analyse", request)];
    });
    assert.equal(cut.solved, false);
    assert.equal(refusal, "the solver is still answering another request");
    assert.deepEqual(
      whole.columns.map((column) => column?.score),
      [-1, 0, 1, undefined, 1, 0, -1],
    );
  });
});
