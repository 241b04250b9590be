/**
 * The static page's way to the API, which takes the place of the one over HTTP: workers with the engine. One answers
 * for the rules, one searches, and one does the long work of reviews, so that none waits for another.
 */

import { compile, loadBook } from "../engine/index.js";
import { announce, install } from "./install.js";
import { Helper } from "./worker.js";

/** @import { Setup } from "./worker.js" */

/* global PROOFS */

/** The full book is not put off for longer than this, for the sake of keeping it offline. */
const OFFLINE_WAIT = 3000;
const TABLE = 64;

const [rules, thinker, reviewer] = [new Helper(), new Helper(), new Helper()];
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

/** Brings the full book and the faster build of the engine. */
async function finishLoading() {
  await standard();
  const installed = install();
  await Promise.race([installed, new Promise((resolve) => setTimeout(resolve, OFFLINE_WAIT))]);
  const [faster, book] = await Promise.all([compile(file("full.wasmz")), loadBook("full")]);
  const full = { module: faster, book, table: TABLE };
  standard = async () => full;
  proofs.clear();
  document.documentElement.dataset.book = "full";
  await installed;
  await announce([file("full.wasmz"), file("full.book")]);
}

// Without them, searches are only slower.
finishLoading().catch(() => {});

/** @type {typeof import("../../page/js/backend.js").ask} */
export function ask(route, request, signal) {
  const message = { route, request };
  if (["position", "read", "tree", "lesson", "drill"].includes(route))
    return rules.ask(bare, message).then((answer) => (signal?.throwIfAborted(), answer));
  const helper = ["review", "coach"].includes(route) ? reviewer : thinker;
  return helper.ask(() => setupFor(request.size, request.connect), message, signal);
}
