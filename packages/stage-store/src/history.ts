import { AppError } from "@turnal/platform";
import { backedUpStages } from "./backups.js";
import { readArchivedBody } from "./body-archive.js";
import { checkRevision, type GuardedChange } from "./change-checks.js";
import { type ChangeRecord, readChangelog } from "./changelog.js";
import { clip } from "./clip.js";
import { textOf } from "./document.js";
import type { Draft } from "./draft.js";
import type { StoreLayout } from "./layout.js";
import { unloggedRecords } from "./pending-write.js";
import { isRevision, revisionOf } from "./revision.js";
import { failUnknown, type Snapshot } from "./snapshot.js";
import { currentNamedBy } from "./stage-update.js";

export interface StageRestore extends GuardedChange {
  stageId: string;
  /** A revision from the Stage's history, or the start of one. Default: the body before the present one. */
  revision?: string | undefined;
}

/** Every change, or those of one Stage under its present and earlier ids, newest first. */
export function readHistory(layout: StoreLayout, snapshot: Snapshot, stageId?: string): ChangeRecord[] {
  const logged = readChangelog(layout);
  // A merge leaves one branch's lines after the other's.
  const records = [...logged, ...unloggedRecords(layout, snapshot, logged)]
    .sort((a, b) => Number(a.timestamp > b.timestamp) - Number(a.timestamp < b.timestamp))
    .reverse();
  if (stageId === undefined) return records;

  let id = stageId;
  const own = records.filter((record) => {
    if (record.stage_id !== id) return false;
    id = record.previous_id ?? id;
    return true;
  });
  if (own.length > 0 || snapshot.stages.has(stageId)) return own;
  return failUnknown("stage", stageId, new Set([...snapshot.stages.keys(), ...records.map((r) => r.stage_id)]));
}

/** The body that a Stage had at a revision. */
export function readEarlierBody(layout: StoreLayout, snapshot: Snapshot, stageId: string, typed?: string): string {
  const present = snapshot.stages.get(stageId);
  const revisions = readHistory(layout, snapshot, stageId).flatMap((r) => [r.after_revision, r.before_revision]);
  const revision = chooseRevision(stageId, new Set(revisions.filter(Boolean)), present?.revision, typed);
  const body = revision === present?.revision ? present.body : readArchivedBody(layout, revision);
  if (body !== undefined) return body;
  for (const { body: backedUp } of backedUpStages(layout)) {
    if (backedUp && revisionOf(backedUp) === revision) return backedUp;
  }
  throw new AppError("unknown-revision", `No body with revision ${revision} is kept in ${layout.history}.`, {
    hint: "If the store is in Git, an earlier commit of stages.json may hold it.",
  });
}

/** Puts an earlier body back, as a new change. A removed Stage returns with its title and other keys. */
export function applyRestore(layout: StoreLayout, draft: Draft, restore: StageRestore): void {
  const { stageId } = restore;
  const body = readEarlierBody(layout, draft.base, stageId, restore.revision);
  const stage = draft.find(stageId);
  if (stage) {
    checkRevision(stage, restore);
    draft.setBody(stageId, body, { mode: "restore" }, restore);
    return;
  }
  const records = readHistory(layout, draft.base, stageId);
  const keys = records.find((record) => record.removed)?.removed;
  const lastCurrent = records.find((record) => record.current)?.current;
  const current = lastCurrent ?? currentNamedBy(draft.base, stageId) ?? stageId.replace(/\..*/s, "");
  if (!draft.base.currents.has(current))
    draft.addCurrent({ id: current, name: current, blurb: "", glyph: "" }, restore);
  draft.addStage(current, { ...keys, id: stageId, title: textOf(keys?.title) || stageId, body }, "restore", restore);
}

function chooseRevision(stageId: string, known: Set<string>, present: string | undefined, typed?: string): string {
  const start = typed?.trim().toLowerCase();
  if (start && isRevision(start)) return start;
  const [revision, ...others] = [...known].filter((one) => (start ? one.startsWith(start) : one !== present));
  if (revision && !(start && others.length > 0)) return revision;
  const problem = start
    ? `${revision ? "more than one" : "no"} revision that starts with ${clip(start, 64)}`
    : "no earlier revision";
  throw new AppError("unknown-revision", `${stageId} has ${problem}.`, {
    hint: "`turritopsis history` lists the revisions.",
  });
}
