/** Questions to the engine, which answers in the page's language. */

import * as backend from "./backend.js";
import { lang } from "./words.js";

/** @type {typeof backend.ask} */
export const ask = (route, request, signal) => backend.ask(route, { ...request, lang }, signal);

export const seed = () => Math.floor(Math.random() * 2 ** 32);
