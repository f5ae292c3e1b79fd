import { EnvSecrets } from "@turnal/checkpoint-store";
import type { History } from "@turnal/history";
import { AppError } from "@turnal/platform";
import type { Redactor } from "@turnal/redaction";
import { type OutboxSummary, Sharing, summariseOutbox, type TurnSource } from "@turnal/shared-history";
import { requireConfig, type Workspace } from "@turnal/workspace";
import { currentWorkspace } from "../context.js";
import { openHistory } from "../open-history.js";
import { withProgress } from "../terminal/progress.js";

export const ENABLE_HINT =
  "Set it up with `turnal share enable --remote origin --prompt-mode omit`; `--help` explains the modes.";

export async function requireSharing(workspace?: Workspace): Promise<Sharing> {
  const sharing = await Sharing.open(workspace ?? (await currentWorkspace()));
  if (sharing) return sharing;
  throw new AppError("sharing-not-set-up", "Sharing is not set up in this project.", { hint: ENABLE_HINT });
}

/** What leaves is always scanned, even where masking in storage is off. */
export function projectRedactor(workspace: Workspace): Redactor {
  return new EnvSecrets(workspace).redactor(requireConfig(workspace).secrets.snapshot_deny_globs);
}

export function turnSource(history: History): TurnSource {
  return { history, redactor: projectRedactor(history.workspace) };
}

export async function sharingWithTurns(): Promise<[Sharing, TurnSource]> {
  const history = await openHistory();
  return [await requireSharing(history.workspace), turnSource(history)];
}

export function scanOutbox(sharing: Sharing, source: TurnSource): Promise<OutboxSummary> {
  return withProgress("Scanning turns", (onProgress) => summariseOutbox(sharing, source, onProgress));
}
