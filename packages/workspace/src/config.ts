import { statSync } from "node:fs";
import { AppError, readTextFile, stampOf, toAppError, writeFileAtomic } from "@turnal/platform";
import { parse, TomlError } from "smol-toml";
import { type Config, type ConfigLayer, configLayerSchema, DEFAULT_CONFIG } from "./config-schema.js";
import type { Workspace } from "./workspace.js";

const MAX_CONFIG_BYTES = 1 << 20;

export interface LoadedConfig {
  config: Config;
  /** Why a file was not used. Recording goes on without it; commands that change files should stop. */
  problem: AppError | undefined;
}

/** The defaults, overridden by the global file and then by the workspace's. Never throws. */
export function loadConfig({ layout, user }: Pick<Workspace, "layout" | "user">): LoadedConfig {
  const global = readLayer(user.globalConfig);
  const local = readLayer(layout.config);
  const lastGood = local.problem ? readLayer(layout.savedConfig).layer : local.layer;
  const config = [global.layer, lastGood, cautiousLayer(global), cautiousLayer(local)].reduce(override, DEFAULT_CONFIG);
  const denied = [...config.secrets.snapshot_deny_globs, ...[global, local].flatMap(intendedDenyGlobs)];
  return {
    config: override(config, { secrets: { snapshot_deny_globs: denied } }),
    problem: local.problem ?? global.problem,
  };
}

/** The configuration, or the error that says what is wrong with it. */
export function requireConfig(workspace: Pick<Workspace, "layout" | "user">): Config {
  const { config, problem } = loadConfig(workspace);
  if (problem) throw problem;
  return config;
}

/** Changes whenever either file does. */
export function configStamp({ layout, user }: Workspace): string {
  return stampOf([layout.config, user.globalConfig]);
}

/** Keeps a copy of a valid `config.toml`, for when the file is broken or `git clean` has removed it. */
export function rememberConfig({ layout }: Workspace): void {
  const { text, problem } = readLayer(layout.config);
  if (problem || text === (readTextFile(layout.savedConfig) ?? "")) return;
  writeFileAtomic(layout.savedConfig, text, { mode: 0o600, followLink: false });
}

/** Turns on `git_sync.enabled` in the workspace's file, and leaves its other lines as they are. */
export function enableGitSync(workspace: Workspace): void {
  if (loadConfig(workspace).config.git_sync.enabled) return;
  const path = workspace.layout.config;
  const before = readTextFile(path) ?? "";
  const eol = before.includes("\r\n") ? "\r\n" : "\n";
  const table = /^(\s*\[\s*git_sync\s*\].*\r?\n?)((?:\s*(?:#.*)?\r?\n)*\s*enabled\s*=.*(?:\r?\n)?)?/m;
  const edited = table.test(before)
    ? before.replace(table, (_, heading: string, setting?: string) =>
        setting
          ? heading + setting.replace(/^(\s*enabled\s*=\s*)false/m, "$1true")
          : `${heading.trimEnd()}${eol}enabled = true${eol}`,
      )
    : `${before}${eol}[git_sync]${eol}enabled = true${eol}`;
  writeFileAtomic(path, edited);
  if (readLayer(path).layer.git_sync?.enabled) return;
  writeFileAtomic(path, before);
  throw new AppError("invalid-config", `${path} sets git_sync in a way that Turnal cannot edit.`, {
    hint: "Set git_sync.enabled = true in it yourself.",
  });
}

interface LayerFile {
  text: string;
  layer: ConfigLayer;
  problem?: AppError;
}

function readLayer(path: string): LayerFile {
  let text = "";
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && (!stats.isFile() || stats.size > MAX_CONFIG_BYTES)) throw new Error("must be a file of at most 1 MiB");
    text = readTextFile(path) ?? "";
    if (text.includes("\0")) throw new Error("must be saved as UTF-8, not UTF-16");
    // A glob with an accent in another encoding would match nothing, and so protect nothing.
    if (text.includes("\uFFFD")) throw new Error("must be saved as UTF-8");
    const result = configLayerSchema.safeParse(parse(text));
    if (result.success) return { text, layer: result.data as ConfigLayer };
    const issues = result.error.issues.map((issue) =>
      issue.code === "unrecognized_keys"
        ? `unknown setting ${issue.keys.map((key) => [...issue.path, key].join(".")).join(", ")}`
        : `${issue.path.join(".")} ${issue.message === "Invalid input" ? "must be a table" : issue.message}`,
    );
    throw new Error(issues.join("; "));
  } catch (cause) {
    const reason = toAppError(cause).message.split("\n")[0];
    const place = cause instanceof TomlError ? `${path}, line ${cause.line}` : path;
    const hint = "Correct the file. Until then Turnal records with the last settings that were valid.";
    return { text, layer: {}, problem: new AppError("invalid-config", `${place}: ${reason}.`, { hint, cause }) };
  }
}

/** A broken file may be an attempt to turn storage off, so text is withheld if the file so much as names the setting. */
function cautiousLayer({ text, problem }: LayerFile): ConfigLayer {
  if (!problem) return {};
  const settings = text.replaceAll("\0", "").replace(/^\s*#.*$/gm, "");
  return {
    secrets: {
      ...(/store.?prompt(?!s\s*=\s*true\s*$)/im.test(settings) && { store_prompts: false }),
      ...(/store.?tool(?!_io\s*=\s*true\s*$)/im.test(settings) && { store_tool_io: false }),
    },
  };
}

/** What a broken file would deny is denied: a secret that is captured meanwhile stays in the history. */
function intendedDenyGlobs({ text, problem }: LayerFile): string[] {
  if (!problem) return [];
  const settings = text.replaceAll("\0", "").replace(/^[ \t]*#.*$/gm, "");
  const list = settings.match(/deny.?globs?\s*=\s*\[?((?:[\s,]|"[^"\n]*"|'[^'\n]*'|#.*)*)/i)?.[1] ?? "";
  return [...list.matchAll(/"([^"\n]*)"|'([^'\n]*)'|#.*/g)]
    .flatMap(([, double, single]) => double || single || [])
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => glob.replace(/\uFFFD+/g, "*"));
}

function override(base: Config, layer: ConfigLayer): Config {
  const tables = Object.entries(base).map(([name, values]) => {
    const given = layer[name as keyof Config];
    return [name, Array.isArray(values) ? (given ?? values) : { ...values, ...given }];
  });
  return Object.fromEntries(tables);
}
