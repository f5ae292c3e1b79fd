import { claudeAdapter } from "@turnal/adapters-claude";
import { codexAdapter } from "@turnal/adapters-codex";
import { copilotAdapter } from "@turnal/adapters-copilot";
import { cursorAdapter } from "@turnal/adapters-cursor";
import { geminiAdapter } from "@turnal/adapters-gemini";
import { opencodeAdapter } from "@turnal/adapters-opencode";
import { piAdapter } from "@turnal/adapters-pi";
import type { Adapter } from "@turnal/adapters-sdk";

export const ADAPTERS: Adapter[] = [
  claudeAdapter,
  codexAdapter,
  copilotAdapter,
  cursorAdapter,
  geminiAdapter,
  opencodeAdapter,
  piAdapter,
];

/** The files in which an adapter's hooks stand. */
export function hookFilesOf({ settingsFiles, pluginFiles = [] }: Adapter): string[] {
  return [...settingsFiles.filter(({ retired }) => !retired), ...pluginFiles].map(({ path }) => path);
}

export const HOOK_FILES: string[] = ADAPTERS.flatMap(hookFilesOf);

/** A command's name without its folder or Windows extension. */
export const programName = (command: string): string => command.replace(/^.*[\\/]|\.(exe|cmd|bat|ps1)$/gi, "");

/** The agent that a command starts, if it is one that Turnal knows. */
export function adapterOfCommand(command: string): Adapter | undefined {
  return ADAPTERS.find(({ launch }) => launch.executables.includes(programName(command)));
}
