import { join } from "node:path";
import { applyJsonEdits, type JsonEdit, readJsonSettings } from "@turnal/agent-settings";
import { AppError, shellWord } from "@turnal/platform";
import type { FileEdit } from "@turritopsis/stage-store";
import type { BRIEFING_REPLIES } from "./briefing-replies.js";

interface SessionHook {
  file: string;
  event: string;
  /** The file needs a `version` key. */
  versioned?: true;
  entry(command: string): object;
}

// No matcher: Copilot CLI reads Claude Code's file too, and rejects it for an empty one.
const grouped = (file: string): SessionHook => ({
  file,
  event: "SessionStart",
  entry: (command) => ({ hooks: [{ type: "command", command }] }),
});

const HOOKS: Record<keyof typeof BRIEFING_REPLIES, SessionHook> = {
  claude: grouped(".claude/settings.json"),
  codex: grouped(".codex/hooks.json"),
  gemini: grouped(".gemini/settings.json"),
  copilot: {
    file: ".github/hooks/turritopsis.json",
    event: "sessionStart",
    versioned: true,
    entry: (bash) => ({ type: "command", bash }),
  },
  cursor: { file: ".cursor/hooks.json", event: "sessionStart", versioned: true, entry: (command) => ({ command }) },
};

export interface HookRequest {
  remove: boolean;
  dataFile: string | undefined;
  /** Edits that will be written first. Gemini CLI keeps servers and hooks in one file. */
  pending: FileEdit[];
}

/** Gives `undefined` for an agent that has no session hook in a settings file. */
export function planBriefingHook(
  projectRoot: string,
  agent: string,
  { remove, dataFile, pending }: HookRequest,
): FileEdit | undefined {
  if (!Object.hasOwn(HOOKS, agent)) return undefined;
  const { file, event, versioned, entry } = HOOKS[agent as keyof typeof HOOKS];
  const path = join(projectRoot, file);
  const settings = readJsonSettings(path);
  const events = (settings.value.hooks ?? {}) as Record<string, unknown>;
  const entries = events[event] ?? [];
  if (typeof events !== "object" || Array.isArray(events) || !Array.isArray(entries)) {
    throw new AppError("invalid-settings", `In ${path}, hooks.${event} is not a list.`, {
      hint: "Fix the file and run the command again. It was not changed.",
    });
  }
  const isOurs = (hook: unknown): boolean => JSON.stringify(hook).includes("turritopsis briefing");
  const at = entries.findIndex(isOurs);
  if (at >= 0 !== remove) return { path, content: undefined };

  // The file is committed, and a teammate without Turritopsis must still be able to start a session.
  const command = `turritopsis briefing --hook ${agent}${dataFile ? ` --data ${shellWord(dataFile)}` : ""} 2>/dev/null || true`;
  const group: unknown[] = entries[at]?.hooks ?? [];
  const ownPlace = group.length > 1 ? [at, "hooks", group.findIndex(isOurs)] : entries.length > 1 ? [at] : [];
  const edits: JsonEdit[] = remove
    ? [{ path: ["hooks", event, ...ownPlace], value: undefined }]
    : [
        ...(versioned && !("version" in settings.value) ? [{ path: ["version"], value: 1 }] : []),
        { path: ["hooks", event, -1], value: entry(command) },
      ];
  const text = pending.find((edit) => edit.path === path)?.content?.toString() ?? settings.text;
  return { path, content: Buffer.from(applyJsonEdits({ ...settings, text }, edits).text ?? "") };
}
