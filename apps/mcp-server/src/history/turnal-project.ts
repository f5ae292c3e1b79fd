import { relative, sep } from "node:path";
import { realPath } from "@turnal/platform";
import { findRoot, requireConfig, userFolders, type Workspace, workspaceAt } from "@turnal/workspace";

export interface TurnalProject {
  workspace: Workspace;
  /** Leads from Turnal's root down to the project's: empty, or with a final slash. */
  prefix: string;
  /** From the project's root. */
  denyGlobs: string[];
}

export function findTurnalProject(projectRoot: string): TurnalProject | undefined {
  const root = findRoot(projectRoot);
  const workspace = root === undefined ? undefined : workspaceAt(root, userFolders());
  if (!workspace) return undefined;
  const prefix = relative(workspace.root, realPath(projectRoot)).replaceAll(sep, "/").replace(/.$/, "$&/");
  const denyGlobs = requireConfig(workspace).secrets.snapshot_deny_globs.map((glob) => {
    const [, not = "", pattern = ""] = /^(!?)(?:\.?\/)?(.*)$/s.exec(glob) ?? [];
    return prefix && pattern.startsWith(prefix) ? `${not}/${pattern.slice(prefix.length) || "**"}` : glob;
  });
  return { workspace, prefix, denyGlobs };
}
