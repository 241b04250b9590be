/** The way to the API: HTTP, to the program that serves the page. The static build has another. */

/** @import { Routes } from "../../engine/api.d.ts" */

/**
 * Asks the engine. A refusal is thrown as an error that names its cause.
 * @template {keyof Routes} R
 * @param {R} route
 * @param {Routes[R][0]} request
 * @param {AbortSignal} [signal] Ends the work.
 * @returns {Promise<Routes[R][1]>}
 */
export async function ask(route, request, signal) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    body: JSON.stringify(request),
    signal,
  });
  const answer = await response.json();
  signal?.throwIfAborted();
  if (answer.error) throw new Error(answer.error);
  return answer;
}
