/** A worker that answers the page's requests, one at a time. Its first message sets it up. */

import { createSolver } from "../engine/index.js";

/** @type {ReturnType<typeof createSolver>} */
let solver;

addEventListener("message", async ({ data: { setup, route, request } }) => {
  if (setup) {
    solver = createSolver(setup);
    return;
  }
  try {
    postMessage({ answer: (await solver).ask(route, request) });
  } catch (error) {
    const isLost = error instanceof WebAssembly.RuntimeError;
    postMessage({ error: error instanceof Error ? error.message : String(error), isLost });
  }
});
