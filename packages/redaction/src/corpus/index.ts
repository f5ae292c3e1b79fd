import type { Example } from "../review.js";
import * as fifth from "./fifth-set.js";
import * as first from "./first-set.js";
import * as fourth from "./fourth-set.js";
import * as second from "./second-set.js";
import * as sixth from "./sixth-set.js";
import { expandTemplates } from "./templates.js";
import * as third from "./third-set.js";

const SETS = { first, second, third, fourth, fifth, sixth };

/** Model-labelled leaks and safe texts. Every value is made up, and the random ones follow from `seed`. */
export function builtInExamples(seed = 0): Example[] {
  return Object.entries(SETS).flatMap(([name, { LEAKS, SAFE }]) => [
    ...expandTemplates(name, "leak", LEAKS, seed),
    ...expandTemplates(name, "safe", SAFE, seed),
  ]);
}
