// history/<revision>.json holds one body for good. Files named by their content never conflict in a Git merge, and
// JSON keeps the body's bytes safe from line-ending conversion.
import { closeSync, existsSync, fsyncSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { AppError, readTextFile, writeFileAtomic } from "@turnal/platform";
import * as z from "zod/mini";
import { backedUpStages } from "./backups.js";
import { textOf } from "./document.js";
import { parseRecord } from "./json-record.js";
import type { StoreLayout } from "./layout.js";
import { isRevision, revisionOf } from "./revision.js";
import type { Snapshot } from "./snapshot.js";

const FORMAT = 1;
const archivedSchema = z.object({ format: z.number(), body: z.optional(z.string()) });

/** `durable` is for a body that the data file is about to lose. */
export function archiveBody(layout: StoreLayout, body: string, mode: number, durable: boolean): void {
  if (body === "") return;
  const revision = revisionOf(body);
  const path = archivePath(layout, revision);
  if (readArchivedBody(layout, revision) === undefined) {
    writeFileAtomic(path, `${JSON.stringify({ format: FORMAT, body }, null, 2)}\n`, {
      mode,
      durable,
      followLink: false,
    });
  } else if (durable) {
    // Windows flushes only a file that is open for writing.
    const fd = openSync(path, process.platform === "win32" ? "r+" : "r");
    try {
      fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
  }
}

/** The body with this revision, or `undefined` if it was never kept or its file is damaged. */
export function readArchivedBody(layout: StoreLayout, revision: string): string | undefined {
  if (revision === revisionOf("")) return "";
  if (!isRevision(revision)) return undefined;
  const path = archivePath(layout, revision);
  const archived = parseRecord(readTextFile(path), archivedSchema);
  if (archived && archived.format > FORMAT) {
    throw new AppError("newer-format", `${path} has history format ${archived.format}; this version reads ${FORMAT}.`, {
      hint: "Upgrade Turritopsis.",
    });
  }
  return archived?.body !== undefined && revisionOf(archived.body) === revision ? archived.body : undefined;
}

/** A store without a history folder has its earlier bodies only in the backups, which are about to roll away. */
export function adoptBackups(layout: StoreLayout, present: Snapshot, mode: number): void {
  if (existsSync(layout.history)) return;
  for (const { id, body } of backedUpStages(layout)) {
    if (body && body !== present.stages.get(textOf(id))?.body) archiveBody(layout, body, mode, true);
  }
  mkdirSync(layout.history, { recursive: true });
}

function archivePath({ history }: StoreLayout, revision: string): string {
  return join(history, `${revision}.json`);
}
