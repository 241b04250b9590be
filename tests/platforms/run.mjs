// Runs the WebAssembly build, which imports nothing: `node run.mjs FILE.wasm [bench]`.
import { readFile } from "node:fs/promises";
import { argv, stdout } from "node:process";

const { instance } = await WebAssembly.instantiate(await readFile(argv[2]));
const { bench, instruction_sets: sets, services, signature } = instance.exports;
services();
for (let set = 0; set < sets(); set++) {
  if (argv[3] === "bench") {
    signature(set); // Gives the runtime its chance to optimise.
    const start = Date.now();
    const nodes = Number(bench(set));
    stdout.write(`${nodes} nodes ${Math.round((1000 * nodes) / (Date.now() - start))} nps\n`);
  } else {
    stdout.write(`${signature(set)}\n`);
  }
}
