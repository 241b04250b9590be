/** A worker that answers the page's requests, one at a time. Its first message sets it up. */

import { createSolver } from "../engine/index.js";

/** @type {ReturnType<typeof createSolver>} */
let solver;
let wanted = new AbortController();

addEventListener("message", async ({ data: { setup, isGivenUp, route, request } }) => {
  if (setup) {
    solver = createSolver(setup);
    return;
  }
  if (isGivenUp) return wanted.abort();
  const { signal } = (wanted = new AbortController());
  try {
    postMessage({ answer: await (await solver).askAsync(route, request, signal) });
  } catch (error) {
    const isLost = error instanceof WebAssembly.RuntimeError;
    postMessage({ error: error instanceof Error ? error.message : String(error), isLost });
  }
});
