import { join } from "node:path";
import { readSmallFile, stampOf } from "@turnal/platform";
import type { ProjectRepository } from "@turnal/workspace";
import { type BytePath, toBytePath } from "../byte-path.js";
import type { ProjectGit } from "./project-git.js";

export interface ProjectStatus {
  exists: boolean;
  /** Whether the working files differ from `head`. */
  dirty: boolean;
  head?: string;
  branch?: string;
}

/** The last `git status`, and what lets later snapshots do without another. */
export interface StatusMemory {
  headStamp: string;
  tree: string;
  status: ProjectStatus;
  /** Some paths that differed from HEAD, each with its blob there, or null if HEAD lacks it. */
  differing: [path: BytePath, headBlob: string | null][];
}

export interface SnapshotView {
  tree: string;
  /** The object id that the snapshot holds at a path; null if there is nothing; `undefined` if it was skipped. */
  idAt(path: BytePath): string | null | undefined;
}

const REMEMBERED_PATHS = 32;

/** `git status` stats the whole tree, so it runs only when HEAD has moved or every known difference is gone. */
export async function projectStatus(
  git: ProjectGit,
  snapshot: SnapshotView,
  memory: { status?: StatusMemory | undefined },
): Promise<ProjectStatus> {
  if (!git.repository) return { exists: false, dirty: false };
  const headStamp = stampOfHead(git.repository);
  const known = memory.status;
  if (known?.headStamp === headStamp) {
    if (known.tree === snapshot.tree) return known.status;
    const stillDiffers = known.differing.some(([path, headBlob]) => {
      const id = snapshot.idAt(path);
      return id !== undefined && id !== headBlob;
    });
    if (stillDiffers || !known.status.dirty) return { ...known.status, dirty: true };
  }
  await git.reloadSettings();
  const flags = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--ignore-submodules=dirty"];
  const output = await git.ask(["status", ...flags, "--untracked-files=normal", "--", "."]);
  memory.status = { headStamp, tree: snapshot.tree, ...parseStatus(output?.toString("latin1") ?? "", git.repository) };
  return memory.status.status;
}

export function stampOfHead({ gitFolder, commonFolder }: ProjectRepository): string {
  const head = readSmallFile(join(gitFolder, "HEAD")) ?? "";
  const ref = Buffer.from(head.match(/^ref: (.*)/)?.[1] ?? "HEAD", "latin1").toString();
  const refStores = [join(commonFolder, "packed-refs"), join(commonFolder, "reftable"), join(gitFolder, "reftable")];
  return head + (readSmallFile(join(commonFolder, ref)) ?? stampOf(refStores));
}

function parseStatus(output: string, { prefix }: ProjectRepository): Pick<StatusMemory, "status" | "differing"> {
  const records = output.split("\0").slice(0, -1);
  const changes = records.filter((record) => !record.startsWith("# "));
  const header = (name: string, unset: string): string | undefined => {
    const value = records.find((record) => record.startsWith(`# branch.${name} `))?.split(" ")[2];
    return value && value !== unset ? Buffer.from(value, "latin1").toString() : undefined;
  };
  const [head, branch] = [header("oid", "(initial)"), header("head", "(detached)")];
  const differing = changes.slice(0, REMEMBERED_PATHS).flatMap((record): StatusMemory["differing"] => {
    const [, headBlob, path] = record.match(/^(?:\?|1 \S+ N\S+ \d+ \d+ \d+ (\w+) \w+) (.*?)\/?$/s) ?? [];
    return path ? [[path.slice(toBytePath(prefix).length), headBlob && /[^0]/.test(headBlob) ? headBlob : null]] : [];
  });
  return { status: { exists: true, dirty: changes.length > 0, head, branch }, differing };
}
