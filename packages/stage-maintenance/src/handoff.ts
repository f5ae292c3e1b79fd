import { AppError, inertText } from "@turnal/platform";
import { projectRedactor } from "@turritopsis/stage-scan";
import {
  clip,
  markdownLines,
  type Snapshot,
  type Stage,
  type StageStore,
  verificationDate,
} from "@turritopsis/stage-store";
import { type Patch, saveProposal } from "./proposals.js";
import type { RecordedWork, WorkSource } from "./recorded-work.js";

export interface HandoffDraft {
  /** `null` when nothing was recorded in the period. */
  proposal: string | null;
  stage_id: string;
  since: string | null;
  turns: number;
  draft: string;
}

const RECORDED_SECTION = "Recorded work";
const REASON = "Recorded work up to ";
const MOST_TURNS = 40;
const MOST_FILES = 30;
const CHECK =
  /\b(?:tests?|check|lint|typecheck|build|verify|vitest|jest|pytest|tsc|mypy|ruff|eslint|clippy|rspec|phpunit|ctest|make|vet)\b/;
const NOT_A_CHECK = /^(?:cd \S+ && )?(?:cat|ls|grep|rg|find|sed|head|tail|git|rm|mkdir|test|turnal intent)\b/;

/** Writes a proposal for the handoff Stage from what was recorded since it was last written. It changes no Stage. */
export async function draftHandoff(
  store: StageStore,
  source: WorkSource,
  options: { stageId?: string | undefined; since?: string | undefined } = {},
): Promise<HandoffDraft> {
  const snapshot = store.read();
  const stage = options.stageId ? snapshot.stage(options.stageId) : snapshot.handoff;
  if (stage?.isHistorical)
    throw new AppError("invalid-input", `${stage.id} is historical.`, { hint: "Name a current Stage." });
  const since = options.since ?? (stage && lastHandoff(store, stage));
  const work = await source.workSince(since, MOST_TURNS);
  const redactor = projectRedactor(store.layout.projectRoot);
  const upTo = [...work.turns.map((turn) => turn.lastActivityAt), ...work.rollbacks.map(({ time }) => time)]
    .sort()
    .at(-1);
  // One line without markup, so that recorded text cannot become a heading, a label or a citation.
  const quote = (text: string, length: number): string =>
    clip(
      inertText(redactor.maskStart(text, length * 4))
        .replace(/\s+/g, " ")
        .replaceAll("`", "'")
        .replaceAll("<", "&lt;")
        .trim(),
      length,
    );
  const draft = upTo ? describeWork(work, upTo, quote) : "";
  const patch = { ...patchFor(snapshot, stage, draft), reason: REASON + upTo };
  const notice =
    "Drafted from recorded turns, with no model. Review the patch, then run `turritopsis maintain --apply` on this file.";
  return {
    proposal: upTo ? saveProposal(store.layout, "handoff", { notice, patches: [patch] }) : null,
    stage_id: patch.stage_id,
    since: since ?? null,
    turns: work.turns.length + work.omittedTurns,
    draft,
  };
}

/** An applied draft ends where its turns did, so that work done while it awaited review is not skipped. */
function lastHandoff(store: StageStore, stage: Stage): string | undefined {
  const last = store.history(stage.id).find(({ mode }) => ["replace", "append", "create"].includes(mode));
  if (stage.isEmpty) return undefined;
  const time = Date.parse(
    (last?.reason?.startsWith(REASON) ? last.reason.slice(REASON.length) : last?.timestamp) ??
      verificationDate(stage) ??
      "",
  );
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

function patchFor(snapshot: Snapshot, stage: Stage | undefined, draft: string): Patch {
  const section = `## ${RECORDED_SECTION}\n\n${draft}\n`;
  if (stage) {
    const hasSection = markdownLines(stage.body).some(
      ({ heading }) => heading?.level === 2 && heading.text === RECORDED_SECTION,
    );
    const edit = hasSection ? { section: `## ${RECORDED_SECTION}` } : { mode: "append" as const };
    return { stage_id: stage.id, ...edit, body: section, expected_revision: stage.revision };
  }
  const current = ["project", "manual", ...snapshot.currents.keys()].find((id) => snapshot.currents.has(id));
  if (!current)
    throw new AppError("invalid-input", "The store has no Current to hold a handoff.", {
      hint: "Add one with `turritopsis add-current`.",
    });
  const header =
    "Type: handoff\nSummary: What the latest recorded turns did, and where they stopped.\nVerified: not yet verified\nAuthority: current work, next action\nFreshness: volatile";
  return {
    stage_id: `${current}.handoff`,
    mode: "create",
    current,
    body: `# Current work and handoff\n\n${header}\n\n${section}`,
  };
}

function describeWork(
  { turns, omittedTurns, rollbacks }: RecordedWork,
  upTo: string,
  quote: (text: string, length: number) => string,
): string {
  const asked = turns.map(({ label, prompt, intents }) => {
    const intent = intents[0] ? ` Stated intent: "${quote(intents[0], 160)}"` : "";
    return `${label}: ${prompt ? `"${quote(prompt, 200)}"` : "(no prompt)"}${intent}`;
  });
  const authors = new Map<string, string[]>();
  for (const { label, changedFiles } of turns.toReversed()) {
    for (const path of changedFiles) authors.set(path, [label, ...(authors.get(path) ?? [])]);
  }
  const changed = [...authors]
    .slice(0, MOST_FILES)
    .map(([path, labels]) => `\`${quote(path, 300)}\` (${labels.slice(-3).join(", ")})`);
  const last = turns.at(-1);
  const ending = {
    completed: "ended normally",
    interrupted: "was interrupted",
    failed: "ended in an error",
    open: "has not ended",
  };
  const sections = {
    "Where work stopped": last
      ? [
          `${last.label} ${ending[last.outcome]}.${last.reply ? ` The agent last said: "${quote(last.reply, 600)}"` : ""}`,
        ]
      : [],
    "Rolled back or failed": [
      ...rollbacks.slice(-MOST_TURNS).map(({ time, mode, target, files }) => {
        const action = mode === "revert" ? "Reverted" : "Rolled back to";
        return `${action} ${quote(target, 100)} at ${time.slice(0, 16)}Z; files restored: ${files}.`;
      }),
      ...failedChecks(turns, quote),
      ...turns
        .filter(({ outcome }) => outcome === "failed" || outcome === "interrupted")
        .map(({ label, outcome }) => `${label} ${ending[outcome]}.`),
    ],
    Asked: [...(omittedTurns > 0 ? [`Earlier turns that are left out: ${omittedTurns}.`] : []), ...asked],
    Changed: [...changed, ...(authors.size > MOST_FILES ? [`And ${authors.size - MOST_FILES} more files.`] : [])],
  };
  const blocks = Object.entries(sections).map(
    ([heading, items]) => `### ${heading}\n\n${items.map((item) => `- ${item}`).join("\n") || "Nothing was recorded."}`,
  );
  return [
    `Recorded up to ${upTo.slice(0, 16)}Z. Quoted text is what was said, and has not been checked.`,
    ...blocks,
  ].join("\n\n");
}

function failedChecks(turns: RecordedWork["turns"], quote: (text: string, length: number) => string): string[] {
  const failures = new Map<string, { failedIn: string; passedIn?: string }>();
  for (const { label, commands } of turns) {
    for (const { command, failed } of commands.filter(
      (run) => CHECK.test(run.command) && !NOT_A_CHECK.test(run.command),
    )) {
      const earlier = failures.get(command);
      if (failed) failures.set(command, { failedIn: label });
      else if (earlier) earlier.passedIn ??= label;
    }
  }
  return [...failures]
    .slice(-MOST_TURNS)
    .map(
      ([command, { failedIn, passedIn }]) =>
        `"${quote(command, 120)}" failed in ${failedIn}, and ${passedIn ? `passed in ${passedIn}` : "has not passed since"}.`,
    );
}
