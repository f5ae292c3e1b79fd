// Hook failures lie in the user's state folder, because the store itself may be what is broken.
import { appendFileSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { readTextFile, toAppError, unlessMissing } from "@turnal/platform";
import { Redactor } from "@turnal/redaction";
import type { Layout } from "@turnal/workspace";

export interface HookFailure {
  code: string;
  count: number;
  /** Of the latest one. */
  time: string;
  message: string;
  hint?: string | undefined;
}

const MAX_FILE_BYTES = 256_000;

const folderOf = (layout: Layout): string => join(layout.runtime, "failures");

/** Never throws. One file for each code: on a full disk, its name alone still tells what happened. */
export function noteFailure(layout: Layout, error: unknown): void {
  const { code, message, hint } = toAppError(error);
  try {
    mkdirSync(folderOf(layout), { recursive: true, mode: 0o700 });
    const path = join(folderOf(layout), code.replace(/[^\w-]/g, "_"));
    const flag = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_FILE_BYTES ? "w" : "a";
    appendFileSync(path, `${JSON.stringify({ message: new Redactor().maskStart(message, 1000), hint })}\n`, {
      flag,
      mode: 0o600,
    });
  } catch {
    // There is nowhere left to report it, and the agent must not hear of it.
  }
}

export function readFailures(layout: Layout): HookFailure[] {
  return (unlessMissing(() => readdirSync(folderOf(layout))) ?? []).map((code) => {
    const path = join(folderOf(layout), code);
    const lines = (readTextFile(path) ?? "").split("\n").slice(0, -1);
    let latest: Pick<HookFailure, "message" | "hint"> = { message: `${code}; the disk was too full to say more.` };
    try {
      latest = JSON.parse(lines.at(-1) ?? "");
    } catch {
      // The line was torn.
    }
    return { code, count: Math.max(1, lines.length), time: statSync(path).mtime.toISOString(), ...latest };
  });
}

export function clearFailures(layout: Layout): void {
  rmSync(folderOf(layout), { recursive: true, force: true });
}
