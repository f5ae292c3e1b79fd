import { AppError } from "@turnal/platform";
import { DATA_OPTION, type DataFlag, locateOptions } from "@turritopsis/mcp-server/command-line";
import { deniedGlobs } from "@turritopsis/mcp-server/project";
import type { ScanOptions } from "@turritopsis/stage-scan";
import { openStore, resolveUserPath, type StageStore } from "@turritopsis/stage-store";
import type { CommandModule } from "yargs";
import { withProgress } from "./progress.js";

/** Lets a handler's flags take their types from the builder. */
export function defineCommand<Flags>(command: CommandModule<object, Flags>): CommandModule<object, Flags> {
  return command;
}

export function storeOf(flags: DataFlag): StageStore {
  return openStore(locateOptions(flags));
}

export const REQUIRED = { type: "string", demandOption: true } as const;

export function textOption(describe: string): { type: "string"; requiresArg: true; describe: string } {
  return { type: "string", requiresArg: true, describe };
}

export const JSON_OPTION = { type: "boolean", describe: "Print JSON, as this command always does" } as const;

/** For commands that always print JSON. */
export const STORE_OPTIONS = { data: DATA_OPTION, json: JSON_OPTION };

/** For commands that also have a form for people. */
export const REPORT_OPTIONS = {
  data: DATA_OPTION,
  json: { type: "boolean", describe: "Print JSON (the default in a pipe)" },
  text: { type: "boolean", conflicts: "json", describe: "Print text (the default on a terminal)" },
} as const;

export const NOTE_OPTIONS = {
  actor: { ...textOption("Who makes the change, for the changelog"), default: "cli" },
  reason: textOption("Why, for the changelog"),
};

export const REVISION_OPTION = {
  "expected-revision": textOption("From get-stage. Exit with 3 unless the Stage still has this revision"),
};

export const DIR_POSITIONAL = { type: "string", default: ".", describe: "The project's folder" } as const;

export const MAX_AGE_OPTION = {
  "max-age-days": {
    type: "number",
    requiresArg: true,
    describe: "A verification is too old after this many days (default: max_age_days in stages.json, or 30)",
  },
} as const;

export function maxAgeFlag({ maxAgeDays }: { maxAgeDays?: number | undefined }): number | undefined {
  if (maxAgeDays === undefined || (maxAgeDays > 0 && Number.isFinite(maxAgeDays))) return maxAgeDays;
  throw new AppError("usage", "--max-age-days must be a positive number.");
}

/** Loads the scanner and runs it on a folder, with progress and the files that Turnal denies. */
export async function scanning<T>(
  dir: string,
  work: (scanner: typeof import("@turritopsis/stage-scan"), root: string, options: ScanOptions) => Promise<T>,
): Promise<T> {
  const root = resolveUserPath(process.cwd(), dir);
  const [scanner, denyGlobs] = await Promise.all([import("@turritopsis/stage-scan"), deniedGlobs(root)]);
  return withProgress((onProgress) => work(scanner, root, { denyGlobs, onProgress }));
}
