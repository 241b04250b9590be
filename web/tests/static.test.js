/** What only the static page does. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { files } from "./harness.js";
import { visit } from "./visitor.js";

test("the static page is small at first, and then works offline", async (context) => {
  const site = await files();
  context.after(site.stop);
  const release = {};
  site.held.book = new Promise((resolve) => (release.resolve = resolve));
  await visit(`${site.url}?pos=`, async ({ page, sees }) => {
    await sees("wins in 21");
    const bytes = [...site.served.values()].reduce((sum, size) => sum + size);
    context.diagnostic(`${bytes} bytes before the full book`);
    assert(bytes <= 700_000);
    release.resolve();
    await sees("Ready for use offline.");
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

test("the first puzzle needs no full book", async (context) => {
  const site = await files();
  context.after(site.stop);
  site.held.book = new Promise(() => {});
  await visit(`${site.url}?view=puzzles`, async ({ page, sees, click }) => {
    for (let count = 0; count < 5; count++) {
      await sees("Only one move");
      assert.equal(await page.locator("#problem").textContent(), "");
      await click("Next puzzle");
    }
  });
});

test("a deploy replaces the page at the next visit", async (context) => {
  const site = await files();
  context.after(site.stop);
  await visit(`${site.url}?pos=44`, async ({ page, sees, at }) => {
    await sees("Ready for use offline.");
    site.held.edit = (name, bytes) =>
      name === "offline.js"
        ? String(bytes).replace('"version":"', '"version":"new')
        : name === "index.html"
          ? String(bytes).replace("</h1>", " anew</h1>")
          : bytes;
    await page.reload();
    const offer = page.getByRole("button", { name: "Load the new version" });
    await page.getByText("quatre anew").or(offer).waitFor();
    if (await offer.isVisible()) await offer.click();
    await sees("quatre anew");
    await at("44");
  });
});
