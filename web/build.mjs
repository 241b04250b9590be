/** Builds the static page into dist/site, and the npm package into dist. */

import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";

/** The plies of the book that comes with the page. */
const SMALL_BOOK = 6;
const TARGET = "wasm32-unknown-unknown";
const [site, engine, packed, sources] = [
  "dist/site",
  "dist/site/engine",
  "dist/package",
  "dist/sources",
];

/** @type {(program: string, words: string) => string} */
const run = (program, words) =>
  execFileSync(program, words.split(" "), { stdio: ["ignore", "pipe", "inherit"] }).toString();

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const cargo = JSON.parse(run("cargo", "metadata --no-deps --format-version 1"));

/** Fills a folder with the engine and the full book. @type {(folder: string, profile: string, flags: string) => Promise<void>} */
async function buildEngine(folder, profile, flags) {
  run("cargo", `build --locked --profile ${profile} --target ${TARGET} -p quatre-wasm ${flags}`);
  const wasm = await readFile(join(cargo.target_directory, TARGET, profile, "quatre_wasm.wasm"));
  await mkdir(folder, { recursive: true });
  await writeFile(`${folder}/quatre.wasmz`, await gzipAsync(wasm, { numiterations: 1 }));
  await cp("web/engine/index.js", `${folder}/index.js`);
  await cp("books/standard/7x6.book", `${folder}/full.book`);
}

for (const folder of [site, packed, sources]) await rm(folder, { recursive: true, force: true });
await buildEngine(packed, "web", "--features package");
await buildEngine(engine, "web-small", "--no-default-features --features compact");
await cp(`${packed}/quatre.wasmz`, `${engine}/full.wasmz`);
/** @type {typeof import("./engine/index.js")} */
const { loadBook, shortenBook } = await import(pathToFileURL(`${packed}/index.js`).href);
const small = await shortenBook(await loadBook("full"), SMALL_BOOK);
for (const folder of [packed, engine]) await writeFile(`${folder}/small.book`, small);

const books = (await readdir("books")).filter((name) => name.endsWith(".book"));
for (const name of books) await cp(`books/${name}`, `${engine}/proofs/${name}`);
const define = { PROOFS: JSON.stringify(books.map((name) => name.replace(".book", ""))) };

await cp("web/page", sources, { recursive: true });
await cp("web/static", sources, { recursive: true });
await cp(sources, site, { recursive: true, filter: (path) => !/(js|css)$/.test(path) });
await cp("web/engine/index.js", `${sources}/engine/index.js`);
await build({
  // The benchmark web/tests/speed.js imports js/backend.js by that name.
  entryPoints: ["js/main.js", "js/helper.js", "js/backend.js", "engine/index.js", "*.css"].map(
    (name) => `${sources}/${name}`,
  ),
  external: ["../engine/index.js"],
  outdir: site,
  chunkNames: "js/[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  define,
});

const entries = await readdir(site, { recursive: true, withFileTypes: true });
const files = entries
  .filter((entry) => entry.isFile())
  .map((file) => join(file.parentPath, file.name));
const hash = createHash("sha256");
for (const file of files.sort()) hash.update(await readFile(file));
const names = files.map((file) => relative(site, file).replaceAll("\\", "/"));
const manifest = JSON.stringify({ version: hash.digest("hex").slice(0, 16), files: names });
await writeFile(
  `${site}/offline.js`,
  `const SITE = ${manifest};\n${await readFile("web/offline.js")}`,
);

await cp("web/engine", packed, { recursive: true });
await cp("docs/api.md", `${packed}/README.md`);
await cp("LICENSE", `${packed}/LICENSE`);
const { version } = cargo.packages.find(
  (/** @type {{name: string}} */ own) => own.name === "quatre",
);
const about = JSON.parse(await readFile("web/engine/package.json", "utf8"));
await writeFile(`${packed}/package.json`, JSON.stringify({ ...about, version }, null, 2));
run(process.execPath, "node_modules/typescript/bin/tsc -p web/tsconfig.package.json");
// On Windows npm is a script, which only a shell can run.
execSync(`npm pack --silent ./${packed} --pack-destination dist`);
