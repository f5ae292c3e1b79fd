import type { HookHost, HookProgram } from "@turnal/recorder";
import { userFolders } from "@turnal/workspace";
import { ADAPTERS } from "./adapters.js";
import { reinstallHooks } from "./setup/agent-hooks.js";
import { lastingPath } from "./upgrade/installation.js";

export const PROGRAM: HookProgram = { node: lastingPath(process.execPath), script: lastingPath(__filename) };

export function hookHost(): HookHost {
  return {
    adapters: ADAPTERS,
    program: PROGRAM,
    user: userFolders(),
    onCleaned: reinstallHooks,
    followTranscripts: async (recorder, sessionIds, signal) =>
      (await import("@turnal/transcripts")).followTranscripts(recorder, ADAPTERS, {
        sessionIds,
        signal,
        env: process.env,
      }),
  };
}
