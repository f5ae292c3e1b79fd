import { fileURLToPath } from "node:url";
import { claudeAdapter } from "@turnal/adapters-claude";
import type { Adapter } from "@turnal/adapters-sdk";
import type { HookHost, HookProgram } from "@turnal/recorder";
import { userFolders } from "@turnal/workspace";

export const ADAPTERS: Adapter[] = [claudeAdapter];

export const HOOK_FILES: string[] = ADAPTERS.flatMap(({ settingsFiles }) => settingsFiles.map(({ path }) => path));

const besideThisFile = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export const PROGRAM: HookProgram = {
  node: process.execPath,
  hookScript: besideThisFile("hook.js"),
  residentScript: besideThisFile("resident.js"),
};

export function hookHost(): HookHost {
  return {
    adapters: ADAPTERS,
    program: PROGRAM,
    user: userFolders(),
    onCleaned: async (workspace) => (await import("./setup/agent-hooks.js")).reinstallHooks(workspace),
  };
}
