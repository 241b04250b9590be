/**
 * The page's language. The source has each phrase in English, and a module of `lang` its translation.
 * To add a language, copy `lang/fr.js`, and list it here and in the engine.
 */

import { kept } from "./storage.js";

/** @import { Player } from "../../engine/api.d.ts" */

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", fr: "Français" };

export const chosen = kept("language", { tag: "" });

export const lang =
  [chosen.tag, ...navigator.languages]
    .map((tag) => tag.split("-")[0].toLowerCase())
    .find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en";

/** @type {Record<string, string>} */
const catalogue = lang === "en" ? {} : (await import(`./lang/${lang}.js`)).default;

/** The phrase, with each `{name}` filled in. @type {(phrase: string, values?: Record<string, unknown>) => string} */
export const t = (phrase, values = {}) => capital(word(phrase, values));

/** The same for the middle of a sentence. @type {typeof t} */
export const word = (phrase, values = {}) =>
  (catalogue[phrase] ?? phrase).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(player: Player) => Player} */
export const other = (player) => (player === "red" ? "yellow" : "red");

/** @type {(player: Player) => string} */
export const nameOf = (player) => (player === "red" ? word("red") : word("yellow"));

/** @type {(share: number) => string} */
export const percent = (share) => share.toLocaleString(lang, { style: "percent" });
