import type { ModelCall } from "./model-apis.js";
import type { Action } from "./scenarios.js";

export interface Setting {
  project: string;
  /** The scripted model's address. */
  url: string;
  interactive: boolean;
}

/** How to run one real agent CLI against the scripted model. */
export interface Agent {
  /** For `turnal init --agent`, and also its executable. */
  name: string;
  /** With its pinned version. */
  npmPackage: string;
  hasSubagents: boolean;
  loadsInSubfolder: boolean;
  /** The files of its fresh home folder, as JSON values or text, and its environment. */
  configure(setting: Setting): { files: Record<string, object | string>; env: Record<string, string> };
  /** Approves the installed hooks, as a user would. */
  approveHooks?(project: string, home: string, env: NodeJS.ProcessEnv): Promise<void>;
  /** Its arguments: for one turn, or without a prompt for its interactive interface. */
  arguments(prompt: string | undefined, resume: boolean): string[];
  /** For a turn in a fork of the given session, if it can fork one without its interface. */
  forkArguments?(prompt: string, sessionId: string): string[];
  /** Whether anything that it sends or keeps names a fork's parent. */
  namesForkParent?: boolean;
  /** What its screen shows once it takes input. */
  ready: RegExp;
  interruptKeys: string[];
  quit: string;
  callFor(action: Action, project: string, offeredTools: string[]): ModelCall | undefined;
}
