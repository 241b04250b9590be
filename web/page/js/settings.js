/** The choices that a visitor has made. They are exported with the progress. */

import { kept } from "./storage.js";

/** @import { Player } from "../../engine/api.d.ts" */

export const CLASSIC = [3, 30, 500, 10, 100, 500];

export const settings = {
  /** Those of the next game. Level 0 is another person. */
  play: kept("play", { level: 4, side: /** @type {Player} */ ("red") }),
  analyse: kept("analyse", { threats: true, reason: false }),
  minmax: kept("minmax", { depth: 2, cuts: true, points: CLASSIC, fromLeft: false }),
  puzzles: kept("puzzles", { grade: 3 }),
  practice: kept("practice", { plan: false }),
  sound: kept("sound", { isOn: true }),
};
