import { runGit } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import { listSessionRefs } from "../objects/refs.js";
import { storeGitOptions } from "../repository.js";

export interface LogAnchor {
  sessionId: string;
  /** The event that the session's log ended with when its newest commit was made. */
  tip: { seq: number; hash: string } | undefined;
  commitIsMissing: boolean;
}

/** A hash chain cannot show that its own end was cut off. The commits can. */
export async function readLogAnchors(workspace: Workspace): Promise<LogAnchor[]> {
  const commits = listSessionRefs(workspace.layout.git, workspace.identity.worktree_id);
  const input = [...commits.values()].map((commit) => `${commit}\n`).join("");
  const { stdout } = await runGit(["cat-file", "--batch", "--buffer"], { ...storeGitOptions(workspace), input });
  const texts = stdout.toString("latin1").split(/^(?=[0-9a-f]{40} (?:commit|missing))/m);
  return [...commits.keys()].map((sessionId, index) => {
    const [, seq, hash] = texts[index]?.match(/^Log: (\d+) (\S+)$/m) ?? [];
    const commitIsMissing = !texts[index]?.startsWith("commit", 41);
    return { sessionId, tip: hash ? { seq: Number(seq), hash } : undefined, commitIsMissing };
  });
}
