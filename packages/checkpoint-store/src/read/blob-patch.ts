import { streamGit } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import { checkedId } from "../objects/object-id.js";
import { storeGitOptions } from "../repository.js";

/** The patch between two stored versions of a file, as Git prints it, with `context` lines around each change. */
export function streamBlobPatch(workspace: Workspace, from: string, to: string, context = 3): AsyncGenerator<Buffer> {
  const options = ["--no-ext-diff", "--no-textconv", "--no-color", `--unified=${context}`];
  return streamGit(["diff", ...options, checkedId(from), checkedId(to)], storeGitOptions(workspace));
}
