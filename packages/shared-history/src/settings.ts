// The remote, the approval and the key lie in the user's state folder: a project's files can neither aim nor approve a push.
import { join } from "node:path";
import { AppError, readTextFile, writeFileAtomic } from "@turnal/platform";
import { RULES_VERSION } from "@turnal/redaction";
import type { Workspace } from "@turnal/workspace";
import * as z from "zod/mini";
import { remoteIdOf } from "./git/remote-address.js";
import { type Policy, PROMPT_MODES, type PromptMode, REPO_ID, WIRE_VERSION } from "./wire/format.js";

export interface Settings {
  enabled: boolean;
  /** May hold a credential. Show it only through `publicAddress`. */
  remote: string;
  repo_id: string;
  publisher: string;
  prompt_mode: PromptMode;
  include_existing_history: boolean;
  /** It holds for one store in one place, since a store's id is a file that anyone can copy. */
  approval?: { policy_hash: string; store: string; time: string } | undefined;
}

const SETTINGS_VERSION = 1;

const settingsSchema = z.object({
  version: z.literal(SETTINGS_VERSION),
  enabled: z.boolean(),
  remote: z.string(),
  repo_id: z.string().check(z.regex(REPO_ID)),
  publisher: z.string(),
  prompt_mode: z.enum(PROMPT_MODES),
  include_existing_history: z.boolean(),
  approval: z.optional(z.object({ policy_hash: z.string(), store: z.string(), time: z.string() })),
});

/** Holds all of a store's sharing state. */
export function sharingFolder({ user, identity }: Workspace): string {
  return join(user.state, "sharing", identity.store_id);
}

const settingsPath = (workspace: Workspace): string => join(sharingFolder(workspace), "settings.json");
export const keyPath = (workspace: Workspace): string => join(sharingFolder(workspace), "device-key.pem");
export const lockPath = (workspace: Workspace): string => join(sharingFolder(workspace), "sync.lock");

export function readSettings(workspace: Workspace): Settings | undefined {
  const path = settingsPath(workspace);
  const text = readTextFile(path);
  try {
    return text === undefined ? undefined : settingsSchema.parse(JSON.parse(text));
  } catch {
    throw new AppError("damaged-sharing", `${path} is damaged, or was written by a newer Turnal.`, {
      hint: "Upgrade Turnal, or delete that one file and run `turnal share enable` again. Shared turns are kept.",
    });
  }
}

export function writeSettings(workspace: Workspace, settings: Settings): void {
  const text = JSON.stringify({ version: SETTINGS_VERSION, ...settings }, null, 2);
  writeFileAtomic(settingsPath(workspace), `${text}\n`, { mode: 0o600 });
}

export function policyOf(settings: Settings): Policy {
  return {
    wire_version: WIRE_VERSION,
    repo_id: settings.repo_id,
    remote_id: remoteIdOf(settings.remote),
    publisher: settings.publisher,
    prompt_mode: settings.prompt_mode,
    include_existing_history: settings.include_existing_history,
    rules_version: RULES_VERSION,
  };
}
