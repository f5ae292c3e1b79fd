import type { Redactor } from "./redactor.js";

/** A text with a label. */
export interface Example {
  id: string;
  text: string;
  expect: "leak" | "safe";
  /** The parts of a leak that must all be masked. Without them, any finding counts as a catch. */
  secrets?: string[] | undefined;
}

export type Verdict = "caught" | "missed" | "clean" | "false-alarm";

/** Holds none of the examples' text. */
export interface Review {
  counts: Record<Verdict, number>;
  results: { id: string; verdict: Verdict; rules: string[] }[];
}

export function reviewExamples(redactor: Redactor, examples: Example[]): Review {
  const counts = { caught: 0, missed: 0, clean: 0, "false-alarm": 0 };
  const results = examples.map(({ id, text, expect, secrets = [] }) => {
    const findings = redactor.find(text);
    const isCovered = (secret: string): boolean => {
      const at = text.indexOf(secret);
      return findings.some(({ start, end }) => start <= at && end >= at + secret.length);
    };
    const found = findings.length > 0;
    let verdict: Verdict = found ? "false-alarm" : "clean";
    if (expect === "leak") verdict = found && secrets.every(isCovered) ? "caught" : "missed";
    counts[verdict]++;
    return { id, verdict, rules: [...new Set(findings.map(({ rule }) => rule))] };
  });
  return { counts, results };
}
