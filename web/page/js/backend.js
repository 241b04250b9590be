/** The way to the API: HTTP, to the program that serves the page. The static build has another. */

import { t } from "./words.js";

/** @import { Routes } from "../../engine/api.d.ts" */

/** No request takes so many milliseconds, even after a wait in the server's queue. */
const PATIENCE = 60_000;

/**
 * Asks the engine. A refusal is thrown as an error that names its cause.
 * @template {keyof Routes} R
 * @param {R} route
 * @param {Routes[R][0]} request
 * @param {AbortSignal} [signal] Ends the work.
 * @returns {Promise<Routes[R][1]>}
 */
export async function ask(route, request, signal) {
  const answer = await fetch(`api/${route}`, {
    method: "POST",
    body: JSON.stringify(request),
    signal: AbortSignal.any([AbortSignal.timeout(PATIENCE), ...(signal ? [signal] : [])]),
  })
    .then((response) => response.json())
    .catch(() => ({ error: t("The engine did not answer. Is it still running?") }));
  signal?.throwIfAborted();
  if (answer.error) throw new Error(answer.error);
  return answer;
}
