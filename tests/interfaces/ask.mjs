/** Reads requests from standard input, a route and its fields on each line, and prints the npm package's answers. */

import { text } from "node:stream/consumers";
import { createSolver } from "../../dist/package/index.js";

const solver = await createSolver();
for (const line of (await text(process.stdin)).trim().split("\n")) {
  const [route, fields] = JSON.parse(line);
  console.log(JSON.stringify(solver.ask(route, fields)));
}
