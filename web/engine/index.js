/** quatre as WebAssembly, for browsers and Node. Searches run on the caller's thread. */

/** @import { Routes } from "./api.d.ts" */

/**
 * @typedef {object} Options
 * @property {"full" | "small" | "none" | Uint8Array} [book] The 7x6 book of 9 MB, its first plies,
 *   none, or the bytes of any book. The default is the full one.
 * @property {number} [table] The table's megabytes, 64 by default.
 * @property {WebAssembly.Module} [module] What `compile` gave, to save doing that again.
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} argument
 * @property {(isDialogue: boolean, megabytes: number) => void} start
 * @property {(mayPause: boolean) => void} ask
 * @property {() => void} hear
 * @property {() => number} work
 * @property {(plies: number) => void} shorten
 */

/**
 * JavaScript Promise Integration, by which WebAssembly waits for a promise. Older runtimes lack it.
 * @type {{Suspending?: new (call: Function) => Function, promising?: (call: Function) => Function}}
 */
const { Suspending, promising } = /** @type {object} */ (WebAssembly);

/** Waits for the tasks that are ready. A timer would add 4 ms each time. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

/** @param {URL} url One of the package's files. */
async function read(url) {
  if (url.protocol === "file:") {
    return new Response(await process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/**
 * Compiles the engine. It is stored compressed, so that it is small on any server.
 * @param {URL} [url] Where it is, if not beside this file.
 */
export async function compile(url = new URL("quatre.wasmz", import.meta.url)) {
  const { body } = await read(url);
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

/**
 * The bytes of one of the package's books.
 * @param {"full" | "small"} name
 */
export async function loadBook(name) {
  const url =
    name === "full"
      ? new URL("full.book", import.meta.url)
      : new URL("small.book", import.meta.url);
  return new Uint8Array(await (await read(url)).arrayBuffer());
}

/**
 * An instance, which hands what it emits to `receive`.
 * @param {WebAssembly.Module} module
 * @param {(bytes: Uint8Array) => void} receive
 * @param {() => boolean} [isGivenUp] Asked after each pause of a search.
 */
async function instantiate(module, receive, isGivenUp = () => false) {
  const host = {
    pause: Suspending ? new Suspending(() => nextTask().then(isGivenUp)) : isGivenUp,
    milliseconds: () => performance.now(),
    emit: (/** @type {number} */ start, /** @type {number} */ length) =>
      receive(new Uint8Array(exports.memory.buffer, start >>> 0, length).slice()),
  };
  const exports = /** @type {Exports} */ (
    (await WebAssembly.instantiate(module, { host })).exports
  );
  /** @param {(string | Uint8Array)[]} values The arguments of the next call. */
  return (...values) => {
    for (const value of values) {
      const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
      const start = exports.argument(bytes.length) >>> 0;
      new Uint8Array(exports.memory.buffer, start, bytes.length).set(bytes);
    }
    return exports;
  };
}

/**
 * A started instance, and the texts that it has emitted.
 * @param {Options} options
 * @param {boolean} isDialogue
 * @param {() => boolean} [isGivenUp]
 */
async function start({ book = "full", table = 64, module }, isDialogue, isGivenUp) {
  /** @type {string[]} */
  const said = [];
  const bytes =
    book === "none" ? new Uint8Array() : typeof book === "string" ? loadBook(book) : book;
  const [compiled, loaded] = await Promise.all([module ?? compile(), bytes]);
  const receive = (/** @type {Uint8Array} */ text) => said.push(new TextDecoder().decode(text));
  const given = await instantiate(compiled, receive, isGivenUp);
  given(loaded).start(isDialogue, table);
  if (said.length) throw new Error(said[0]);
  return { given, said };
}

/**
 * The JSON API. Its `ask` throws an error that names the cause of a refusal.
 * @param {Options} [options]
 */
export async function createSolver(options = {}) {
  /** The request that `askAsync` is answering. @type {{signal?: AbortSignal} | undefined} */
  let running;
  const { given, said } = await start(options, false, () => Boolean(running?.signal?.aborted));
  /** @type {(route: string, request: unknown) => Exports} */
  const put = (route, request) => {
    if (running) throw new Error("the solver is still answering another request");
    return given(route, JSON.stringify(request));
  };
  const take = () => {
    const answer = JSON.parse(said.splice(0)[0]);
    if (answer.error) throw new Error(answer.error);
    return answer;
  };
  return {
    /**
     * @template {keyof Routes} R
     * @param {R} route
     * @param {Routes[R][0]} request
     * @returns {Routes[R][1]}
     */
    ask(route, request) {
      put(route, request).ask(false);
      return take();
    },
    /**
     * The same, with pauses for other tasks where the runtime allows them. There, `signal` ends the
     * search as if its time were up.
     * @template {keyof Routes} R
     * @param {R} route
     * @param {Routes[R][0]} request
     * @param {AbortSignal} [signal]
     * @returns {Promise<Routes[R][1]>}
     */
    async askAsync(route, request, signal) {
      const { ask } = put(route, request);
      running = { signal };
      try {
        await (promising ? promising(ask)(true) : ask(false));
      } finally {
        running = undefined;
      }
      return take();
    },
  };
}

/**
 * The line protocol. A search with no limit runs in slices, so that `stop` is heard.
 * @param {(line: string) => void} onLine Gets each line that the engine prints.
 * @param {Options} [options]
 */
export async function createEngine(onLine, options = {}) {
  const { given, said } = await start(options, true);
  let isWorking = false;
  const deliver = () => {
    for (const line of said.splice(0).flatMap((text) => text.split("\n"))) onLine(line);
  };
  const work = () => {
    isWorking = Boolean(given().work());
    if (isWorking) setTimeout(work);
    deliver();
  };
  return {
    /** @param {string} lines One command, or several on lines of their own. */
    send(lines) {
      for (const line of lines.split(/\r\n?|\n/)) given(line).hear();
      if (!isWorking) setTimeout(work);
      isWorking = true;
      queueMicrotask(deliver);
    },
  };
}

/**
 * The first plies of a book, as a book.
 * @param {Uint8Array} book
 * @param {number} plies
 */
export async function shortenBook(book, plies) {
  /** @type {Uint8Array[]} */
  const results = [];
  (await instantiate(await compile(), (bytes) => results.push(bytes)))(book).shorten(plies);
  return results[0];
}
