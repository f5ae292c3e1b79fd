import { AppError } from "@turnal/platform";
import { checkName, checkRevision, type GuardedChange } from "./change-checks.js";
import { clip } from "./clip.js";
import type { Draft } from "./draft.js";
import { MAX_NAME_LENGTH } from "./limits.js";
import { markdownLines } from "./markdown-lines.js";
import { findSection, replaceSection, withoutHeading } from "./sections.js";
import type { Snapshot, Stage } from "./snapshot.js";

export const UPDATE_MODES = ["replace", "append", "create"] as const;
export type UpdateMode = (typeof UPDATE_MODES)[number];

export interface StageUpdate extends GuardedChange {
  stageId: string;
  body: string;
  /** Default: `replace`. */
  mode?: UpdateMode | undefined;
  /** The heading of the one section to replace or append to. */
  section?: string | undefined;
  /** For `create`. Default: the body's first heading, or the id. */
  title?: string | undefined;
  /** For `create`. Default: the Current whose id starts the Stage's id. */
  current?: string | undefined;
}

export function applyUpdate(draft: Draft, update: StageUpdate): void {
  const { stageId, body, mode = "replace", section } = update;
  if (mode === "create" && section) throw new AppError("invalid-input", "A new Stage has no section to change.");
  if (mode === "create") {
    const title = update.title || firstHeading(body) || stageId;
    checkName("A Stage's title", title);
    const current = update.current || currentNamedBy(draft.base, stageId) || stageId.replace(/\..*/s, "");
    draft.addStage(current, { id: stageId, title, body }, mode, update);
    return;
  }
  const stage = draft.stage(stageId);
  if ((update.title && update.title !== stage.title) || (update.current && update.current !== stage.current.id)) {
    throw new AppError("invalid-input", "A title or Current can only be given in mode create.", {
      hint: "Change those of an existing Stage with `turritopsis rename`.",
    });
  }
  checkRevision(stage, update);
  draft.setBody(stageId, updatedBody(stage, update), { mode, ...(section && { section }) }, update);
}

/** The Current whose id, followed by a dot, starts this Stage id. */
export function currentNamedBy(snapshot: Snapshot, stageId: string): string | undefined {
  const ids = [...snapshot.currents.keys()].filter((id) => stageId.startsWith(`${id}.`));
  return ids.sort((a, b) => b.length - a.length)[0];
}

function updatedBody(stage: Stage, update: StageUpdate): string {
  const section = update.section ? findSection(stage.body, update.section) : undefined;
  const old = section ? stage.body.slice(section.contentStart, section.end) : stage.body;
  const text = section ? withoutHeading(update.body, section) : update.body;
  let result = text;
  if (update.mode === "append" && old.trim()) {
    if (!text.trim()) return stage.body;
    result = `${old.trimEnd()}\n\n${text.trimStart()}`;
  } else if (old.trim() && !text.trim() && !update.expectedRevision?.trim()) {
    throw new AppError("revision-required", `An empty body would erase ${section ? "a section of " : ""}${stage.id}.`, {
      hint: "If you mean that, read the Stage and pass its revision as the expected revision.",
    });
  }
  return section ? replaceSection(stage.body, section, result) : result;
}

function firstHeading(body: string): string {
  const heading = markdownLines(body).find((line) => line.heading?.level === 1)?.heading;
  return clip(heading?.text ?? "", MAX_NAME_LENGTH - 3).replace(/\p{Cc}/gu, " ");
}
