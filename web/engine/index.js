/** quatre as WebAssembly, for browsers and Node. Searches run on the caller's thread. */

/** @import { Routes } from "./api.d.ts" */

/**
 * @typedef {object} Options
 * @property {"full" | "small" | "none" | Uint8Array} [book] The 7x6 book of 7 MB, its first plies,
 *   none, or the bytes of any book. The default is the full one.
 * @property {number} [table] The table's megabytes, 64 by default.
 * @property {WebAssembly.Module} [module] What `compile` gave, to save doing that again.
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} argument
 * @property {(isDialogue: boolean, megabytes: number) => void} start
 * @property {() => void} ask
 * @property {() => void} hear
 * @property {() => number} work
 * @property {(plies: number) => void} shorten
 */

/** @param {URL} url One of the package's files. */
async function read(url) {
  if (url.protocol === "file:") {
    return new Response(await process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/** Compiles the engine. It is stored compressed, so that it is small on any server. */
export async function compile() {
  const { body } = await read(new URL("quatre.wasmz", import.meta.url));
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
 */
async function instantiate(module, receive) {
  const host = {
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
 */
async function start({ book = "full", table = 64, module }, isDialogue) {
  /** @type {string[]} */
  const said = [];
  const bytes =
    book === "none" ? new Uint8Array() : typeof book === "string" ? loadBook(book) : book;
  const [compiled, loaded] = await Promise.all([module ?? compile(), bytes]);
  const given = await instantiate(compiled, (text) => said.push(new TextDecoder().decode(text)));
  given(loaded).start(isDialogue, table);
  if (said.length) throw new Error(said[0]);
  return { given, said };
}

/**
 * The JSON API. Its `ask` throws an error that names the cause of a refusal.
 * @param {Options} [options]
 */
export async function createSolver(options = {}) {
  const { given, said } = await start(options, false);
  return {
    /**
     * @template {keyof Routes} R
     * @param {R} route
     * @param {Routes[R][0]} request
     * @returns {Routes[R][1]}
     */
    ask(route, request) {
      given(route, JSON.stringify(request)).ask();
      const answer = JSON.parse(said.splice(0)[0]);
      if (answer.error) throw new Error(answer.error);
      return answer;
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
