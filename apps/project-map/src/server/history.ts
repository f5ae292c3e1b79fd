import { type Call, wholeNumber } from "@turnal/local-server";
import { AppError, errorCode } from "@turnal/platform";
import type { ChangeRecord } from "@turritopsis/stage-store";
import type { Overview } from "./overview.js";

export interface HistoryEntry extends ChangeRecord {
  /** From 0, newest first. */
  index: number;
  /** From 1, oldest first, so that a link outlasts later changes. */
  number: number;
}

export interface HistoryPage {
  total: number;
  entries: HistoryEntry[];
}

export interface ChangeDetail {
  entry: HistoryEntry;
  /** `null` if that body was not kept. */
  before_body: string | null;
  after_body: string | null;
  /** The Stage now, or `null` if it was removed or renamed. */
  present: { title: string; revision: string; body: string } | null;
}

export function historyPage(overview: Overview, query: Call["query"]): HistoryPage {
  const records = overview.history();
  let id = query.stage_id;
  const indexes = records.flatMap((record, index) => {
    if (id && record.stage_id !== id) return [];
    id &&= record.previous_id ?? id;
    return index;
  });
  const offset = wholeNumber("offset", query.offset, 0);
  const page = indexes.slice(offset, offset + wholeNumber("limit", query.limit, indexes.length));
  return { total: indexes.length, entries: page.map((index) => entryAt(records, index)) };
}

export function changeDetail(overview: Overview, index: number): ChangeDetail {
  const entry = entryAt(overview.history(), index);
  const bodyAt = (revision: string): string | null => {
    try {
      return revision ? overview.store.earlierBody(entry.stage_id, revision) : "";
    } catch (error) {
      if (errorCode(error)?.startsWith("unknown-")) return null;
      throw error;
    }
  };
  const stage = overview.store.read().stages.get(entry.stage_id);
  const present = stage ? { title: stage.title, revision: stage.revision, body: stage.body } : null;
  return { entry, before_body: bodyAt(entry.before_revision), after_body: bodyAt(entry.after_revision), present };
}

function entryAt(records: ChangeRecord[], index: number): HistoryEntry {
  const record = records[index];
  if (record) return { ...record, index, number: records.length - index };
  throw new AppError("unknown-change", "The history has no such change.");
}
