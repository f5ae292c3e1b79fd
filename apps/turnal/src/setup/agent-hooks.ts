import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Adapter, HookProblem, JsonObject, SettingsEdit, SettingsFile } from "@turnal/adapters-sdk";
import { applyJsonEdits, type JsonSettings, readJsonSettings, saveJsonSettings } from "@turnal/agent-settings";
import { AppError, toAppError } from "@turnal/platform";
import { loadConfig, type Workspace } from "@turnal/workspace";
import { ADAPTERS } from "../adapters.js";

/** A settings file as it should become. Nothing is written until every file has been planned. */
export interface SettingsChange {
  adapter: Adapter;
  file: SettingsFile;
  settings: JsonSettings;
  changed: boolean;
}

export interface HookCheck {
  adapter: Adapter;
  path: string;
  problems: HookProblem[];
  /** Set if the file cannot be read. */
  error?: AppError;
}

/** `auto` takes the agents that have left traces here or are on PATH, and the first adapter if there are none. */
export function chooseAdapters(choice: string, root: string, home: string): Adapter[] {
  if (choice === "none") return [];
  if (choice === "all") return ADAPTERS;
  if (choice === "auto") {
    const onPath = (name: string): boolean =>
      (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, name)));
    const hasTrace = (trace: string): boolean => existsSync(join(root, trace)) || existsSync(join(home, trace));
    const found = ADAPTERS.filter(({ traces, agent }) => traces.some(hasTrace) || onPath(agent));
    return found.length > 0 ? found : ADAPTERS.slice(0, 1);
  }
  const named = ADAPTERS.filter(({ agent }) => agent === choice);
  if (named.length > 0) return named;
  throw new AppError("no-adapter", `This Turnal has no adapter for ${choice}.`, {
    hint: "Use `turnal init --agent none`, and mark its turns with `turnal turn start` and `turnal turn finish`.",
  });
}

export function planInstall(root: string, adapters: Adapter[], command: string): SettingsChange[] {
  return planEdits(root, adapters, (file, value) => file.install(value, { command }));
}

export function planRemoval(root: string, adapters: Adapter[]): SettingsChange[] {
  return planEdits(root, adapters, (file, value) => file.remove(value)).filter(({ changed }) => changed);
}

export function applySettings(changes: SettingsChange[]): void {
  for (const { settings } of changes.filter(({ changed }) => changed)) {
    // A file that held nothing but our entries goes, and so does its folder if that held nothing else.
    if (settings.text?.replace(/\s/g, "") === "{}" && !lstatSync(settings.path).isSymbolicLink()) {
      rmSync(settings.path);
      const folder = dirname(settings.path);
      if (lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
    } else saveJsonSettings(settings);
  }
}

export function installedAdapters({ identity }: Workspace): Adapter[] {
  return ADAPTERS.filter(({ agent }) => identity.agents.includes(agent));
}

export function checkHooks(workspace: Workspace, command: string): HookCheck[] {
  return installedAdapters(workspace).flatMap((adapter) =>
    adapter.settingsFiles.map((file): HookCheck => {
      try {
        const { value } = readJsonSettings(join(workspace.root, file.path));
        return { adapter, path: file.path, problems: file.inspect(value, { command }) };
      } catch (error) {
        return { adapter, path: file.path, problems: [], error: toAppError(error) };
      }
    }),
  );
}

/** Puts back the hooks that `git clean` took. Only the standard line: a hook never installs a command that it read. */
export function reinstallHooks(workspace: Workspace): void {
  if (loadConfig(workspace).config.hooks.command !== "turnal") return;
  const changes = planInstall(workspace.root, installedAdapters(workspace), "turnal");
  applySettings(changes.filter(({ settings }) => !existsSync(settings.path)));
}

function planEdits(
  root: string,
  adapters: Adapter[],
  editsFor: (file: SettingsFile, value: JsonObject) => SettingsEdit[],
): SettingsChange[] {
  return adapters.flatMap((adapter) =>
    adapter.settingsFiles.map((file) => {
      const before = readJsonSettings(join(root, file.path));
      try {
        const edits = editsFor(file, before.value);
        return { adapter, file, settings: applyJsonEdits(before, edits), changed: edits.length > 0 };
      } catch (cause) {
        const hint = "Fix the file and run the command again. It was not changed.";
        throw new AppError("invalid-settings", `${before.path}: ${toAppError(cause).message}.`, { hint, cause });
      }
    }),
  );
}
