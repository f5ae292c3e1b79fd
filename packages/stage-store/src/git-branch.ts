import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readTextFile } from "@turnal/platform";

/** The branch checked out around `folder`, if any. HEAD is read directly: starting Git would cost more than a write. */
export function checkedOutBranch(folder: string): string | undefined {
  const dotGit = join(folder, ".git");
  const stats = statSync(dotGit, { throwIfNoEntry: false });
  if (!stats) return folder === dirname(folder) ? undefined : checkedOutBranch(dirname(folder));
  const gitDir = stats.isDirectory() ? dotGit : readTextFile(dotGit)?.match(/^gitdir: (.+)/)?.[1];
  const head = gitDir && readTextFile(join(resolve(folder, gitDir), "HEAD"));
  // A repository with reftables keeps the stand-in `.invalid` in HEAD.
  return head?.match(/^ref: refs\/heads\/([^.].*)/)?.[1];
}
