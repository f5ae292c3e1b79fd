import { clip, type Stage, type StageStore, verificationDate } from "@turritopsis/stage-store";
import { refreshAnomalies } from "./anomalies/anomalies.js";
import { QUESTIONS } from "./anomalies/finding.js";
import { type ScanOptions, takeInventory } from "./inventory.js";
import { readStart } from "./read-start.js";
import { projectRedactor } from "./secrets.js";
import type { Area } from "./spread.js";

interface Unfilled {
  stage_id: string;
  title: string;
  state: "empty" | "skeleton" | "unverified";
}

interface Question {
  question: string;
  because: string;
  source: "anomaly" | "empty_current";
  evidence?: Record<string, unknown>;
}

export interface Brief {
  how_to_use: string;
  progress: { stages: number; filled: number; remaining: number };
  settled_do_not_re_derive: {
    structure: { files: number; area_count: number; largest_areas: Area[] };
    anomalies: Record<string, number>;
  };
  self_serve: Unfilled[];
  ask_a_human: Unfilled[];
  questions: Question[];
  human_handoff?: { note: string; text: string };
}

const WHY = "Why was it built this way, and what was tried and given up?";
const LIMITS = "What must never be changed or done without asking?";
const ROUTINE = "Which steps of running and releasing it are not written down?";
/** What a repository cannot tell, by the id of a Current or the type of a Stage. */
const ONLY_PEOPLE_KNOW = new Map(
  Object.entries({
    genesis: WHY,
    history: WHY,
    decisions: WHY,
    decision: WHY,
    incident: WHY,
    bounds: LIMITS,
    boundary: LIMITS,
    manual: ROUTINE,
  }),
);
const HANDOFF_FILES = ["HANDOFF.md", "ONBOARDING.md", "handoff.md", ".turritopsis/handoff.md"];
const HANDOFF_LENGTH = 8000;

/** What is left to fill in, and which of it only a person can answer. */
export async function briefProject(store: StageStore, options: ScanOptions = {}): Promise<Brief> {
  const stages = [...store.read().stages.values()];
  const inventory = await takeInventory(store.layout.projectRoot, options);
  const { counts, findings } = refreshAnomalies(inventory);
  const open = stages.flatMap((stage) => {
    const state = stateOf(stage);
    const question = ONLY_PEOPLE_KNOW.get(stage.current.id) ?? ONLY_PEOPLE_KNOW.get(stage.metadata.type);
    return state ? { entry: { stage_id: stage.id, title: stage.title, state }, question } : [];
  });
  const stock = [...new Set(open.flatMap(({ question }) => question ?? []))].map((question): Question => {
    const waiting = open.filter((stage) => stage.question === question).map(({ entry }) => entry.stage_id);
    return { question, because: `Still unfilled: ${waiting.join(", ")}.`, source: "empty_current" };
  });
  const handoff = humanHandoff(inventory.root);
  const largestAreas = inventory.areas.toSorted((a, b) => b.files - a.files).slice(0, 30);
  return {
    how_to_use:
      "Fill the self_serve Stages from the repository. Ask a person only what is left, in one go. Write what nobody knows as unknown.",
    progress: { stages: stages.length, filled: stages.length - open.length, remaining: open.length },
    settled_do_not_re_derive: {
      structure: { files: inventory.live.length, area_count: inventory.areas.length, largest_areas: largestAreas },
      anomalies: counts,
    },
    self_serve: open.filter(({ question }) => !question).map(({ entry }) => entry),
    ask_a_human: open.filter(({ question }) => question).map(({ entry }) => entry),
    questions: [
      ...findings.map(
        ({ kind, summary, evidence }): Question => ({
          question: QUESTIONS[kind],
          because: summary,
          source: "anomaly",
          evidence,
        }),
      ),
      ...stock,
    ],
    ...(handoff && { human_handoff: handoff }),
  };
}

function stateOf(stage: Stage): Unfilled["state"] | undefined {
  if (stage.stored.generator) return undefined;
  if (stage.isEmpty) return "empty";
  if (stage.body.includes("[Placeholder")) return "skeleton";
  if (verificationDate(stage)) return undefined;
  return /^not yet/i.test(stage.metadata.verified) ? "skeleton" : "unverified";
}

function humanHandoff(root: string): Brief["human_handoff"] {
  for (const path of HANDOFF_FILES) {
    const text = readStart(root, path, 100_000)?.text;
    if (!text?.trim()) continue;
    const note = `From ${path}${text.length > HANDOFF_LENGTH ? ", cut short" : ""}. Check it before it enters a Stage.`;
    return { note, text: clip(projectRedactor(root).mask(text), HANDOFF_LENGTH) };
  }
  return undefined;
}
