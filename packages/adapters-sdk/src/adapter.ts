import type { HookReport } from "./events.js";

export type JsonObject = Record<string, unknown>;

/** Sets the value at `path`, or removes it if `value` is `undefined`. An index of -1 appends to an array. */
export interface SettingsEdit {
  path: (string | number)[];
  value: unknown;
}

export interface HookProblem {
  event: string;
  /** `changed` means that a Turnal hook is there, with another command than `init` would write. */
  kind: "missing" | "changed";
}

export interface InstallOptions {
  /** The `hooks.command` setting. */
  command: string;
}

/** One of the agent's JSON settings files. Each method takes the file's present content. */
export interface SettingsFile {
  /** From the workspace root, with `/` separators. */
  path: string;
  /** The file belongs to one person, and should stay out of the project's Git. */
  personal: boolean;
  install(settings: JsonObject, options: InstallOptions): SettingsEdit[];
  remove(settings: JsonObject): SettingsEdit[];
  inspect(settings: JsonObject, options: InstallOptions): HookProblem[];
}

/** All that Turnal knows about one agent. An adapter writes nothing: it takes data and returns data. */
export interface Adapter {
  /** Stored with every event, such as `claude-code`. */
  name: string;
  /** The short name for `init --agent` and for session labels, such as `claude`. */
  agent: string;
  displayName: string;
  /** For `--agent auto`: paths in the project or the home folder that show the agent is in use. */
  traces: string[];
  settingsFiles: SettingsFile[];
  /** What the user must still do before the agent runs our hooks. */
  trustStep?: string;
  /** Gives `undefined` if another agent sent the payload. Throws if it is malformed. */
  translate(hook: string, payload: unknown): HookReport | undefined;
  /** What the hook prints, on one line. `context` is text for the model, given after a prompt. */
  respond(hook: string, context: string | undefined): string;
}
