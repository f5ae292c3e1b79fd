import {
  ancestorsOf,
  type BytePath,
  type CheckpointState,
  changedFiles,
  compareStates,
  type FileDifference,
  listFiles,
  readCheckpoints,
  readObjects,
  type StoredFile,
  storeBlob,
  wasLeftOut,
} from "@turnal/checkpoint-store";
import { mergeLines } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import type { Kept, KeptReason } from "./model.js";

/** The change from one commit to another. To take a change back, swap its ends. */
export interface MergeStep {
  from: string | CheckpointState;
  to: string | CheckpointState;
  /** Only these files of it. */
  only?: BytePath[] | undefined;
}

export interface Conflict {
  path: BytePath;
  /**
   * `content`: both sides changed the same lines. `binary`: both changed a file or link that has no lines.
   * `changed`: the change deletes a file that was edited since. `deleted`: it edits a file that is gone.
   * `blocked`: a file and a folder want the same name.
   */
  kind: "content" | "binary" | "changed" | "deleted" | "blocked";
  /** For `content`: each conflict with its markers, and the line of the merged file at which it begins. */
  hunks: { line: number; text: string }[];
}

export interface MergeRules {
  /** Names the incoming side in conflict markers. */
  label: string;
  includes(path: BytePath): boolean;
  reasonToKeep(path: BytePath): KeptReason | undefined;
}

const WORKSPACE_LABEL = "workspace";
const BINARY_PROBE_BYTES = 8000;

export const sameContent = (left: StoredFile | undefined, right: StoredFile | undefined): boolean =>
  left?.blob === right?.blob && left?.isLink === right?.isLink;

/** Merges changes, one after another, into a picture of the workspace. It touches no file. */
export class ThreeWayMerge {
  /** What each path becomes. A `content` conflict is here with its markers; any other keeps what is there. */
  readonly edits: Map<BytePath, StoredFile | undefined> = new Map();
  readonly conflicts: Map<BytePath, Conflict> = new Map();
  readonly kept: Map<BytePath, Kept> = new Map();
  readonly #workspace: Workspace;
  readonly #present: CheckpointState;
  readonly #rules: MergeRules;
  #files = new Map<BytePath, StoredFile>();

  constructor(workspace: Workspace, present: CheckpointState, rules: MergeRules) {
    this.#workspace = workspace;
    this.#present = present;
    this.#rules = rules;
  }

  async run(steps: MergeStep[]): Promise<void> {
    const commits = steps.flatMap(({ from, to }) => [from, to]).filter((end) => typeof end === "string");
    const [files, states] = await Promise.all([
      listFiles(this.#workspace, this.#present),
      readCheckpoints(this.#workspace, commits),
    ]);
    this.#files = files;
    const byCommit = new Map(commits.map((commit, at) => [commit, states[at] as CheckpointState]));
    const stateOf = (end: MergeStep["from"]): CheckpointState =>
      typeof end === "string" ? (byCommit.get(end) as CheckpointState) : end;
    for (const { from, to, only } of steps) await this.#mergeStep(stateOf(from), stateOf(to), only && new Set(only));
    this.#refuseFilesOnFolders();
  }

  /** The file that the merge took to be on disk. */
  original(path: BytePath): StoredFile | undefined {
    return this.#files.get(path);
  }

  #ours(path: BytePath): StoredFile | undefined {
    return this.edits.has(path) ? this.edits.get(path) : this.#files.get(path);
  }

  async #mergeStep(from: CheckpointState, to: CheckpointState, only: Set<BytePath> | undefined): Promise<void> {
    const pending = new Map<BytePath, FileDifference>();
    for (const difference of await compareStates(this.#workspace, from, to)) {
      const { path, before, after } = difference;
      if ((only && !only.has(path)) || !this.#rules.includes(path)) continue;
      const unknownThen = (!before && wasLeftOut(from.manifest, path)) || (!after && wasLeftOut(to.manifest, path));
      const unknownNow =
        before && !this.#ours(path) && !this.edits.has(path) && wasLeftOut(this.#present.manifest, path);
      const reason =
        this.#rules.reasonToKeep(path) ?? (unknownThen ? "not-captured-then" : unknownNow && "not-captured-now");
      if (reason) this.kept.set(path, { path, reason });
      else pending.set(path, difference);
    }

    // Renames matter only where a file is not as the change expects it, so most merges never look for them.
    const diverged = [...pending.values()].filter(
      ({ path, before }) => before && !sameContent(before, this.#ours(path)),
    );
    const renamedByChange = diverged.some(({ after }) => !after) ? await this.#renames(from, to) : undefined;
    const renamedSince = diverged.some(({ path }) => !this.#ours(path))
      ? await this.#renames(from, this.#present)
      : undefined;
    for (const { path, before, after } of diverged) {
      const current = (!this.#ours(path) && renamedSince?.get(path)) || path;
      const arrival = pending.get(renamedByChange?.get(path) ?? "");
      if (arrival && current === path && this.#ours(path) && !this.#ours(arrival.path)) {
        this.edits.set(arrival.path, this.#ours(path)).set(path, undefined);
        pending.set(arrival.path, { ...arrival, before }).delete(path);
      } else if (current !== path && !pending.has(current) && this.#ours(current)) {
        if (arrival) pending.delete(arrival.path);
        pending.set(current, { path: current, before, after: arrival?.after ?? after }).delete(path);
      }
    }
    for (const difference of pending.values()) await this.#mergeFile(difference);
  }

  async #renames(from: CheckpointState, to: CheckpointState): Promise<Map<BytePath, BytePath>> {
    const { files } = await changedFiles(this.#workspace, { from, to });
    return new Map(files.flatMap(({ oldPath, path }) => (oldPath === undefined ? [] : [[oldPath, path] as const])));
  }

  async #mergeFile({ path, before: base, after: theirs }: FileDifference): Promise<void> {
    const ours = this.#ours(path);
    const conflict = (kind: Conflict["kind"], hunks: Conflict["hunks"] = []): void =>
      void this.conflicts.set(path, { path, kind, hunks });
    if (!ours || !theirs) {
      if (sameContent(ours, base)) this.edits.set(path, theirs);
      else if (ours || theirs) conflict(ours ? "changed" : "deleted");
      return;
    }
    const modeSide = ours.permissions === base?.permissions ? theirs : ours;
    const takesWhole = sameContent(ours, base)
      ? theirs
      : sameContent(theirs, base) || sameContent(theirs, ours)
        ? ours
        : undefined;
    if (takesWhole) {
      this.edits.set(
        path,
        ours.isLink || theirs.isLink ? takesWhole : { ...takesWhole, permissions: modeSide.permissions },
      );
      return;
    }
    const sides = [ours, theirs, ...(base ? [base] : [])];
    const contents = await readObjects(
      this.#workspace,
      sides.map(({ blob }) => blob),
    );
    if (
      sides.some(({ isLink }) => isLink) ||
      contents.some((bytes) => bytes.subarray(0, BINARY_PROBE_BYTES).includes(0))
    ) {
      return conflict("binary");
    }
    const [ourBytes, theirBytes, baseBytes = Buffer.alloc(0)] = contents as [Buffer, Buffer, Buffer?];
    const { merged, clean } = await mergeLines(
      { base: baseBytes, ours: ourBytes, theirs: theirBytes },
      { ours: WORKSPACE_LABEL, theirs: this.#rules.label },
    );
    if (!clean) conflict("content", conflictHunks(merged.toString()));
    this.edits.set(path, { ...modeSide, blob: await storeBlob(this.#workspace, merged) });
  }

  #refuseFilesOnFolders(): void {
    const added = [...this.edits].filter(([path, file]) => file && !this.#files.has(path)).map(([path]) => path);
    if (added.length === 0) return;
    const folders = new Set([...this.#files.keys(), ...added].filter((path) => this.#ours(path)).flatMap(ancestorsOf));
    for (const path of added) {
      if (!folders.has(path) && !ancestorsOf(path).some((folder) => this.#ours(folder))) continue;
      this.edits.delete(path);
      this.conflicts.set(path, { path, kind: "blocked", hunks: [] });
    }
  }
}

function conflictHunks(merged: string): Conflict["hunks"] {
  const hunks: Conflict["hunks"] = [];
  let open: Conflict["hunks"][number] | undefined;
  merged.split("\n").forEach((text, at) => {
    if (!open && text.startsWith(`<<<<<<< ${WORKSPACE_LABEL}`)) {
      open = { line: at + 1, text: "" };
      hunks.push(open);
    }
    if (open) open.text += `${text}\n`;
    if (text.startsWith(">>>>>>> ")) open = undefined;
  });
  return hunks;
}
