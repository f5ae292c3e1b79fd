import { runGit } from "@turnal/platform";
import { MERGE_DRIVER, type StoreLayout } from "@turritopsis/stage-store";

const KEY = `merge.${MERGE_DRIVER}.driver`;
// A driver that cannot start leaves "ours" with no markers, and the next `git add` would lose the other side.
// Git clients with their own PATH therefore fall back to the ordinary text merge.
const COMMAND =
  "if command -v turritopsis >/dev/null 2>&1; then turritopsis merge-driver %O %A %B; else git merge-file -L ours -L base -L theirs %A %O %B; fi";

export async function isInGit({ folder }: StoreLayout): Promise<boolean> {
  return (await runGit(["rev-parse", "--git-dir"], { cwd: folder, okCodes: [0, 128] })).exitCode === 0;
}

export async function hasMergeDriver({ folder }: StoreLayout): Promise<boolean> {
  return (await runGit(["config", "--local", "--get", KEY], { cwd: folder, okCodes: [0, 1] })).exitCode === 0;
}

export async function setMergeDriver({ folder }: StoreLayout, installed: boolean): Promise<void> {
  const change = installed ? [KEY, COMMAND] : ["--remove-section", `merge.${MERGE_DRIVER}`];
  await runGit(["config", "--local", ...change], { cwd: folder });
}

/** Backups that were committed before they were ignored. Git takes them for renames, which conflict. */
export async function hasTrackedBackups({ folder }: StoreLayout): Promise<boolean> {
  return (await runGit(["ls-files", "--", "backups"], { cwd: folder })).stdout.length > 0;
}
