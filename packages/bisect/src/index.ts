export { type BisectOptions, type BisectPlan, type BisectResult, type BisectRun, bisect } from "./bisect.js";
export type { Cause, Suspect } from "./culprit.js";
export { findTransition, mostTries, type Transition } from "./find-transition.js";
export type { Checkpoint, SearchSpace } from "./states.js";
