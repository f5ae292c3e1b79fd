// A running recorder is reached through one folder that only its user can enter. It appears whole, by a rename.
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Layout } from "@turnal/workspace";

/** The FIFOs on which shell hooks get their answers. More hooks than this at once take the one-shot route. */
export const SLOTS: string[] = [..."abcdefghijklmnop"];

export const channelOf = (layout: Layout): string => join(layout.runtime, "channel");
export const residentLockOf = (layout: Layout): string => join(layout.runtime, "resident.lock");

export interface ResidentStatus {
  pid: number;
  started_at: string;
  hooks_handled: number;
  files: number;
  memory_bytes: number;
  watching: boolean;
  /** Why each snapshot stats the whole tree, if it does. */
  watcher_failure?: string | undefined;
}

export interface Answers {
  hook: { response: string };
  status: ResidentStatus;
  /** Answered once every recorded checkpoint is final. */
  settle: Record<string, never>;
  stop: Record<string, never>;
}

export type Request = { ask: "hook"; file: string } | { ask: "status" | "settle" | "stop" };

/** Sends hooks down the one-shot route from now on. A recorder that finds its channel gone exits. */
export function retireChannel(layout: Layout): void {
  rmSync(channelOf(layout), { recursive: true, force: true, maxRetries: 3 });
}
