/** Times the static page in Chromium: `node web/tests/speed.js FILE`, with moves on each line. */

import { readFile } from "node:fs/promises";
import { files, launch } from "./harness.js";

/** Runs in the page, through the backend that it has loaded. */
async function measure(positions) {
  const { ask } = await import(new URL("js/backend.js", location.href));
  const timed = async (work) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const [scores, changes] = [[], []];
  await ask("solve", {});
  for (const pos of positions) scores.push(await timed(() => ask("solve", { pos })));
  for (let count = 0; count < 50; count++) {
    const old = new AbortController();
    ask("analyse", { pos: "5", size: "9x7", time: 9000 }, old.signal).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 200));
    changes.push(await timed(() => (old.abort(), ask("solve", { pos: "44" }))));
  }
  return { "all seven scores": scores, "from a long search to the next answer": changes };
}

const positions = (await readFile(process.argv[2], "utf8")).split(/\s+/).filter(Boolean);
const [site, browser] = await Promise.all([files(), launch()]);
const page = await browser.newPage();
await page.goto(site.url);
await page.locator("html[data-book=full]").waitFor();
for (const [name, times] of Object.entries(await page.evaluate(measure, positions))) {
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.ceil(share * times.length) - 1].toFixed(1);
  console.log(`${name}, in ms: median ${at(0.5)}, 99% ${at(0.99)}, slowest ${at(1)}`);
}
await browser.close();
site.stop();
