/**
 * The static page's way to the API, which takes the place of the one over HTTP: workers with the engine. One answers
 * for the rules, one for files and lessons, one searches, and one does the long work of reviews, so that none waits for another.
 */

import { compile, loadBook } from "../engine/index.js";
import { announce, install } from "./install.js";
import { t } from "./words.js";
import { Helper } from "./worker.js";

/** @import { Setup } from "./worker.js" */

/* global PROOFS */

/** The full book is not put off for longer than this, for the sake of keeping it offline. */
const OFFLINE_WAIT = 3000;
const TABLE = 64;

const [rules, clerk, thinker, reviewer] = [new Helper(), new Helper(), new Helper(), new Helper()];
const file = (/** @type {string} */ name) => new URL(`../engine/${name}`, import.meta.url);

/** Keeps what `load` gives, unless that fails. @template T @param {() => Promise<T>} load */
function once(load) {
  /** @type {Promise<T> | undefined} */
  let kept;
  return () => (kept ??= load().catch((error) => ((kept = undefined), Promise.reject(error))));
}

const module = once(compile);
const bare = once(
  async () => /** @type {Setup} */ ({ module: await module(), book: "none", table: 1 }),
);
const faster = once(() => compile(file("full.wasmz")));
const bareButWhole = once(
  async () => /** @type {Setup} */ ({ module: await faster(), book: "none", table: 1 }),
);
/** @type {() => Promise<Setup>} */
let standard = once(async () => {
  const [compiled, book] = await Promise.all([module(), loadBook("small")]);
  return { module: compiled, book, table: TABLE };
});
/** @type {Map<string, () => Promise<Setup>>} */
const proofs = new Map();

/** The setup with a board's proof, which is fetched when it is first needed. @type {(size?: string, connect?: number) => Promise<Setup>} */
function setupFor(size = "", connect = 4) {
  if (connect !== 4 || !PROOFS.includes(size)) return standard();
  const load = async () => {
    const response = await fetch(file(`proofs/${size}.book`));
    if (!response.ok) throw new Error(response.statusText);
    return { ...(await standard()), book: new Uint8Array(await response.arrayBuffer()) };
  };
  const known = proofs.get(size) ?? once(load);
  proofs.set(size, known);
  return known().catch(standard);
}

/** Brings the full book and the faster build of the engine, which has every route. */
const upgrade = once(async () => {
  const [compiled, book] = await Promise.all([faster(), loadBook("full")]);
  const full = { module: compiled, book, table: TABLE };
  standard = async () => full;
  proofs.clear();
  document.documentElement.dataset.book = "full";
});

async function finishLoading() {
  await standard();
  const installed = install();
  await Promise.race([installed, new Promise((resolve) => setTimeout(resolve, OFFLINE_WAIT))]);
  await upgrade();
  await installed;
  await announce([file("full.wasmz"), file("full.book")]);
}

// Without them, searches are only slower, and a route that needs them asks again.
finishLoading().catch(() => {});

/** The browser's own words for a failed download are English. @param {() => Promise<Setup>} load */
const worded = (load) => () =>
  load().catch(() => Promise.reject(new Error(t("The engine could not run."))));

/** @type {typeof import("../../page/js/backend.js").ask} */
export function ask(route, request, signal) {
  const message = { route, request };
  const quickly = (/** @type {Helper} */ helper, /** @type {() => Promise<Setup>} */ setup) =>
    helper.ask(worded(setup), message).then((answer) => (signal?.throwIfAborted(), answer));
  if (route === "position") return quickly(rules, bare);
  // The first build of the engine lacks these routes.
  if (["read", "tree", "lesson", "drill", "repertoire"].includes(route))
    return quickly(clerk, bareButWhole);
  const isLate = ["coach", "practise", "guide", "plan", "batch"].includes(route);
  const setup = async () => (isLate && (await upgrade()), setupFor(request.size, request.connect));
  return (["review", "coach"].includes(route) ? reviewer : thinker).ask(
    worded(setup),
    message,
    signal,
  );
}
