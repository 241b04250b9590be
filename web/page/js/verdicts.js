/** The verdicts of a review, in words and signs. */

import { word } from "./words.js";

/** @import { Verdict } from "../../engine/api.d.ts" */

/** @type {Record<Verdict, {name: string, sign?: string, isMistake?: boolean}>} */
export const VERDICTS = {
  forced: { name: word("forced") },
  best: { name: word("best") },
  good: { name: word("good") },
  inaccuracy: { name: word("inaccuracy"), sign: "?!" },
  mistake: { name: word("mistake"), sign: "?", isMistake: true },
  "missed win": { name: word("missed win"), sign: "?", isMistake: true },
  blunder: { name: word("blunder"), sign: "??", isMistake: true },
};
