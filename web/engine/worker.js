/** The line protocol as a module worker: each message is a line, in both directions. */

import { createEngine } from "./index.js";

const engine = createEngine((line) => postMessage(line));
engine.catch((error) => postMessage(`info string error: ${error.message}`));
addEventListener("message", async ({ data }) => (await engine).send(String(data)));
