/**
 * The static page's way to the API, which takes the place of the one over HTTP: two workers with
 * the engine. One answers for the rules, and so never waits for the other, which searches.
 */

import { compile, loadBook } from "../engine/index.js";

/**
 * How many milliseconds a search that nobody wants has to end, before its worker is replaced. That
 * is the last resort: a new worker is slow to start, and a browser may let the old one run on.
 */
const GRACE = 80;
/** The full book is not put off for longer than this, for the sake of keeping it offline. */
const OFFLINE_WAIT = 3000;

/** @typedef {{module: WebAssembly.Module, book: Uint8Array | "none", table: number}} Setup */

class Helper {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {Promise<Setup>} setup */
  constructor(setup) {
    this.setup = setup;
    this.#turn = setup.then((found) => this.#start(found)).catch(() => {});
  }

  /** @param {Setup} setup */
  #start(setup) {
    this.#worker?.terminate();
    this.#worker = new Worker(new URL("helper.js", import.meta.url), { type: "module" });
    this.#worker.postMessage({ setup });
  }

  /** Goes on with another setup, once the present request is done. @param {Setup} setup */
  change(setup) {
    this.setup = Promise.resolve(setup);
    this.#turn = this.#turn.then(() => this.#start(setup));
  }

  /** @type {(route: string, request: object, signal?: AbortSignal) => Promise<any>} */
  ask(route, request, signal) {
    const answer = this.#turn.then(() => this.#run({ route, request }, signal));
    this.#turn = answer.catch(() => {});
    return answer;
  }

  /** @type {(message: object, signal?: AbortSignal) => Promise<unknown>} */
  async #run(message, signal) {
    const setup = await this.setup;
    signal?.throwIfAborted();
    const worker = /** @type {Worker} */ (this.#worker);
    const done = new AbortController();
    /** @type {{answer?: unknown, error?: string, isLost?: boolean}} */
    const reply = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve({ error: "the engine could not run", isLost: true });
      const giveUp = () => {
        worker.postMessage({ isGivenUp: true });
        setTimeout(resolve, GRACE, { isLost: true });
      };
      signal?.addEventListener("abort", giveUp, { signal: done.signal });
      worker.postMessage(message);
    });
    done.abort();
    if (reply.isLost) this.#start(setup);
    signal?.throwIfAborted();
    if (reply.error) throw new Error(reply.error);
    return reply.answer;
  }
}

const module = compile();
const rules = new Helper(module.then((module) => ({ module, book: "none", table: 1 })));
const first = Promise.all([module, loadBook("small")]);
const thinker = new Helper(first.then(([module, book]) => ({ module, book, table: 64 })));

/** Makes the page work offline, and brings the full book and the faster build of the engine. */
async function finishLoading() {
  await first;
  const offline = navigator.serviceWorker;
  if (offline && !offline.controller) {
    await new Promise((resolve) => {
      offline.addEventListener("controllerchange", resolve);
      offline.register("offline.js").catch(resolve);
      setTimeout(resolve, OFFLINE_WAIT);
    });
  }
  const faster = compile(new URL("../engine/full.wasmz", import.meta.url));
  const [module, book] = await Promise.all([faster, loadBook("full")]);
  thinker.change({ module, book, table: 64 });
  document.documentElement.dataset.book = "full";
}

// Without them, searches are only slower.
finishLoading().catch(() => {});

/** @type {typeof import("../../page/js/backend.js").ask} */
export const ask = (route, request, signal) =>
  ["position", "read", "tree"].includes(route)
    ? rules.ask(route, request).then((answer) => (signal?.throwIfAborted(), answer))
    : thinker.ask(route, request, signal);
