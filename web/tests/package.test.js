import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

const PROGRAM = `
import { createEngine, createSolver } from "quatre";

const solver = await createSolver();
/** @type {number[]} */
const scores = solver.ask("solve", { pos: "44" }).score;
console.log(scores.join());
console.log((await solver.askAsync("analyse", { pos: "4453" })).score);
// @ts-expect-error There is no such route.
try { solver.ask("nothing", {}); } catch (error) { console.log(String(error)); }

const engine = await createEngine((line) => {
  if (line.startsWith("info depth")) engine.send("stop");
  else console.log(line.replace(/^bestmove [1-9]$/, "bestmove"));
}, { book: "small" });
engine.send("setoption name Width value 9\\nposition moves 55\\ngo infinite\\nisready\\nquery p1turn");
`;

test("the packed package installs, has types, and speaks both ways", async (context) => {
  const cwd = await mkdtemp(join(tmpdir(), "quatre-"));
  context.after(() => rm(cwd, { recursive: true }));
  const run = (program, ...words) =>
    String(execFileSync(program, words, { cwd, timeout: 120_000 }));
  const packed = (await readdir("dist")).find((name) => name.endsWith(".tgz"));
  await writeFile(join(cwd, "package.json"), "{}");
  run("npm", "install", "--offline", "--no-audit", resolve("dist", packed));
  await writeFile(join(cwd, "use.mjs"), PROGRAM);
  run(
    resolve("node_modules/.bin/tsc"),
    ..."--checkJs --noEmit --strict --module nodenext use.mjs".split(" "),
  );
  assert.deepEqual(run(process.execPath, "use.mjs").trim().split("\n"), [
    "-3,-3,-2,1,-2,-3,-3",
    "-2",
    "Error: there is no route 'nothing'",
    "readyok",
    "bestmove",
    "response true",
  ]);
});
