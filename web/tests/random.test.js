/** Seeded random steps in two tabs, after which no game, study or score may be lost, changed or counted twice. SEED gives another walk. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { program } from "./harness.js";
import { PUZZLES, visit } from "./visitor.js";

const STEPS = 2000;

/** A linear congruential generator, with the constants of Numerical Recipes. */
function generator(state) {
  return (list) =>
    list[Math.floor(((state = (state * 1664525 + 1013904223) % 2 ** 32) / 2 ** 32) * list.length)];
}

/** Runs in each page. It makes some requests slow and lets some fail, and cuts the computer's pauses and searches short. */
function unsteady() {
  const { fetch, setTimeout } = window;
  window.setTimeout = (call, time) => setTimeout(call, Math.min(time, 20));
  window.fetch = async (url, how) => {
    const [fate, request] = [
      (sessionStorage.count = Number(sessionStorage.count ?? 0) + 1) % 23,
      JSON.parse(how.body),
    ];
    if (fate === 7) throw new TypeError();
    if (fate % 5 === 0) await new Promise((resolve) => setTimeout(resolve, 60));
    return fetch(url, {
      ...how,
      body: JSON.stringify({ ...request, time: /review|puzzle/.test(url) ? 500 : 20 }),
    });
  };
}

/** Runs in a page, and returns what is stored of one kind, by its keys. */
const shelf = (kind) =>
  Object.fromEntries(
    Object.entries(localStorage)
      .filter(([key]) => key.startsWith(`quatre 3 ${kind} `))
      .map(([key, text]) => [key, JSON.parse(text)]),
  );

test("random steps in two tabs lose nothing", async (context) => {
  const site = await program();
  context.after(site.stop);
  const pick = generator(Number(process.env.SEED ?? 1));
  const links = [
    "",
    "?pos=&view=play",
    "?pos=445&game=4453623",
    "?view=play&pos=44",
    "?pos=121212",
    "?view=practice&pos=444444",
    "?pos=48",
    ...PUZZLES.map((pos) => `?view=puzzles&pos=${pos}`),
  ];
  const buttons = [
    "Play",
    "Play",
    "Play",
    "Analyse",
    "Analyse",
    "Puzzles",
    "Coach",
    "Min-Max",
    "New game",
    "Rematch",
    "Play from here",
    "Review the game",
    ...Array(3).fill("start"),
    "Back",
    "Start",
    "Try again",
    "Back to your last game",
  ];
  const press = (page, name) =>
    page.evaluate((name) => document.querySelector(`[data-key="${name}"]`)?.click(), name);
  const choose = (page, label, value) =>
    page.evaluate(
      ([label, value]) => {
        const menu = document.querySelector(`#panel [data-key="${label}"]`);
        menu && Object.assign(menu, { value }).onchange();
      },
      [label, value],
    );
  const move = ({ page }) => page.keyboard.press(pick([..."12344567"]));
  const steps = [
    ...Array(16).fill(move),
    ...Array(9).fill(({ page }) => press(page, pick(buttons))),
    ({ page }) => page.evaluate(() => navigation.canGoBack && history.back()),
    ({ page }) => page.evaluate(() => history.forward()),
    ({ page }) =>
      choose(
        page,
        ...pick([
          ["You play", "red"],
          ["You play", "yellow"],
          ["Opponent", "0"],
          ["Opponent", "1"],
        ]),
      ),
    ({ page, bring }) =>
      pick([
        () => page.reload(),
        () => page.goto(site.url + pick(links)),
        () => bring(pick(["4455", site.url + links[2]])),
      ])(),
  ];

  await visit(
    "about:blank",
    async (first) => {
      await first.page.context().addInitScript(unsteady);
      await first.page.goto(site.url);
      const tabs = [first, await first.tab(site.url)];
      tabs[1].page.on("pageerror", assert.fail);
      const seen = { record: {}, answer: {} };
      for (let step = 0, tab = first; step < STEPS; step++) {
        if (pick([0, 0, 0, 0, 0, 1])) tab = pick(tabs);
        // A step that meets a page which is being replaced does nothing, as it would for a visitor.
        const now = await (async () => {
          await pick(steps)(tab);
          await tab.page.evaluate(() => document.querySelector("dialog")?.close());
          return Promise.all(["record", "answer"].map((kind) => tab.page.evaluate(shelf, kind)));
        })().catch((error) => assert.match(error.message, /navigat|context|Protocol error/i));
        if (!now) continue;
        const [records, answers] = now;
        for (const [key, old] of Object.entries(seen.answer))
          assert.deepEqual(answers[key], old, `step ${step}: ${key}`);
        for (const [key, old] of Object.entries(seen.record)) {
          const [own, said] = [
            records[key],
            `step ${step}: ${JSON.stringify([old, records[key]])}`,
          ];
          assert(own, said);
          // A tab may see another's last change a moment late.
          if (own.revision <= old.revision) continue;
          for (const field of ["side", "level", "first", "size", "time", "series"])
            assert.equal(own[field], old[field], said);
          assert(
            old.ends.every((end) => own.ends.some((later) => later.startsWith(end))),
            said,
          );
          assert(
            Object.keys(old.reviews ?? {}).every((end) => own.reviews[end]),
            said,
          );
          if (old.result)
            assert.deepEqual([own.played, own.result], [old.played, old.result], said);
          else if (old.played) assert(own.played.startsWith(old.played), said);
          seen.record[key] = own;
        }
        [seen.record, seen.answer] = [{ ...records, ...seen.record }, answers];
      }
      const all = Object.values(seen.record);
      const counts = [
        all.filter((own) => own.played),
        all.filter((own) => !own.played),
        all.filter((own) => own.reviews),
        Object.keys(seen.answer),
      ].map(({ length }) => length);
      context.diagnostic(`games, studies, reviews and answers: ${counts}`);
      assert(counts.every((count) => count >= 2));
      const last = await first.tab(`${site.url}?view=puzzles`);
      await last.page
        .getByText(/Solved \d+ of/)
        .or(last.page.locator("#problem p"))
        .first()
        .waitFor();
      if (await last.page.locator("#problem p").isVisible()) await last.page.reload();
      await last.sees(
        RegExp(`Solved \\d+ of ${Object.keys(await last.page.evaluate(shelf, "answer")).length},`),
      );
    },
    { allowed: /40\d|503/ },
  );
});

test("a dropped position whose request fails says so, and can be tried again", async (context) => {
  const site = await program();
  context.after(site.stop);
  await visit(
    site.url,
    async ({ page, sees, click, bring }) => {
      await sees("Red to move.");
      await page.route("**/api/position", (route) => route.abort());
      await bring("4455");
      await sees("The engine did not answer.");
      await page.unroute("**/api/position");
      await click("Try again");
      await sees("can win in 2 moves");
    },
    { allowed: /ERR_FAILED/ },
  );
});
