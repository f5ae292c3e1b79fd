import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { StageSearch } from "@turritopsis/stage-search";
import { StageStore } from "@turritopsis/stage-store";

export interface Answer {
  knowledgeBase: string;
  question: string;
  kind: string;
  expected: string;
  /** The ids that the search gave, best first. */
  found: string[];
}

export const FIXTURES = fileURLToPath(new URL("../fixtures", import.meta.url));

/** Asks every question of every knowledge base in one set. */
export function askQuestions(set: "tuning" | "held-out"): Answer[] {
  return readdirSync(join(FIXTURES, set)).flatMap((knowledgeBase) => {
    const folder = join(FIXTURES, set, knowledgeBase);
    const snapshot = new StageStore(join(folder, "stages.json")).read();
    const search = new StageSearch();
    return readQuestions(folder).map(({ q, stage, kind }) => {
      const found = search.search(snapshot, { query: q }).results.map((result) => result.stage_id);
      return { knowledgeBase, question: q, kind, expected: snapshot.stage(stage).id, found };
    });
  });
}

export function readQuestions(folder: string): { q: string; stage: string; kind: string }[] {
  const lines = readFileSync(join(folder, "questions.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** The share of answers that have the expected Stage among their first `places` results. */
export function shareWithin(answers: Answer[], places: number): number {
  return answers.filter(({ found, expected }) => found.slice(0, places).includes(expected)).length / answers.length;
}
