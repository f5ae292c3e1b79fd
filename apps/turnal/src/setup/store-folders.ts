import { existsSync } from "node:fs";
import { AppError } from "@turnal/platform";
import { type Workspace, workspaceAt, worktreesOf } from "@turnal/workspace";

/** Whose `.turnal` goes with `destroy`: an attached folder's own, or the store's and those of all that share it. */
export function foldersToClear(workspace: Workspace): Workspace[] {
  const { kind, layout, user } = workspace;
  if (kind === "attached") return [workspace];
  if (kind !== "primary") {
    throw new AppError("not-primary", `This worktree shares the store in ${layout.store}.`, {
      hint: "Run `turnal destroy` there to delete the history of all worktrees, or `turnal session drop` for single sessions.",
    });
  }
  const others = worktreesOf(workspace).flatMap(({ kind: other, root = "" }) => {
    try {
      const view =
        (other === "linked" || other === "attached") && existsSync(root) ? workspaceAt(root, user) : undefined;
      return view?.layout.store === layout.store ? view : [];
    } catch {
      // What is there now is not this store's.
      return [];
    }
  });
  return [workspace, ...others];
}
