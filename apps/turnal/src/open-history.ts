import type { Snapshot } from "@turnal/checkpoint-store";
import { History, type OpenOptions, type Target } from "@turnal/history";
import { requireConfig } from "@turnal/workspace";
import { currentWorkspace, withRecorder } from "./context.js";
import { warn } from "./terminal/output.js";
import { withProgress } from "./terminal/progress.js";

/** Opens the history, and warns of damage: what follows may lack the damaged events. */
export async function openHistory({
  index,
  quiet,
}: Pick<OpenOptions, "index"> & { quiet?: boolean } = {}): Promise<History> {
  const workspace = await currentWorkspace();
  const history = await withProgress(
    "Reading sessions",
    async (onProgress) => new History(workspace, { index, onProgress }),
  );
  for (const sessionId of new Set(quiet ? [] : history.damage().map((damage) => damage.sessionId))) {
    warn(`The log of session ${sessionId} is damaged; its intact events are shown. See \`turnal status\`.`);
  }
  return history;
}

/** The commit or snapshot to compare. With no target, or for a turn that reaches up to the present, it is the workspace now. */
export async function stateOf({ workspace }: History, target: Target | undefined): Promise<string | Snapshot> {
  if (target?.commit) return target.commit;
  const config = requireConfig(workspace);
  return withRecorder(workspace, ({ checkpoints }) =>
    withProgress("Reading files", (onProgress) => checkpoints.snapshot({ config, onProgress })),
  );
}
