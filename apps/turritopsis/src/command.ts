import { DATA_OPTION, type DataFlag, locateOptions } from "@turritopsis/mcp-server/command-line";
import { openStore, type StageStore } from "@turritopsis/stage-store";
import type { CommandModule } from "yargs";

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
