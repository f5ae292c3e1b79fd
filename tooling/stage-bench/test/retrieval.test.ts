import { expect, test } from "vitest";
import { askQuestions, shareWithin } from "../src/retrieval.js";

// The held-out set is left to the benchmark: a test on it would invite tuning to it.
test("search keeps its quality on the tuning set", () => {
  const answers = askQuestions("tuning");
  expect(shareWithin(answers, 1)).toBeGreaterThanOrEqual(0.82);
  expect(shareWithin(answers, 3)).toBeGreaterThanOrEqual(0.92);
});
