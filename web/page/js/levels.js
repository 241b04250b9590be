/** The computer's levels, by names that a newcomer can choose from. */

import { t } from "./words.js";

const NAMES = [
  t("First steps"),
  t("Beginner"),
  t("Casual"),
  t("Steady"),
  t("Keen"),
  t("Club player"),
  t("Strong"),
  t("Expert"),
  t("Master"),
  t("Perfect"),
];

/** @param {number} level */
export const levelName = (level) => `${NAMES[level - 1]} (${level})`;

/** @type {[number, string][]} */
export const LEVELS = NAMES.map((_, index) => [index + 1, levelName(index + 1)]);
