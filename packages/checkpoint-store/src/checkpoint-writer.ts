import { join } from "node:path";
import { flushFiles } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import { writeCommit } from "./objects/commits.js";
import { ObjectStore } from "./objects/object-store.js";
import { readRef, sessionRef, writeRef } from "./objects/refs.js";
import { type Snapshot, type SnapshotOptions, Snapshotter } from "./snapshotter.js";
import { adoptTree, type ForeignTree } from "./transfer.js";

export interface CommitOptions {
  /** The session whose ref the commit extends. */
  sessionId: string;
  subject: string;
  /** The end of the session's log. A log that later lacks this event was cut or rewritten. */
  logTip?: { seq: number; hash: string } | undefined;
  /** Give the session's last commit again if nothing has changed since. */
  reuse?: boolean | undefined;
  time?: Date | undefined;
}

export type Committable = Pick<Snapshot, "tree" | "manifestCommit" | "gitState">;

export interface Checkpoint {
  commit: string;
  ref: string;
}

/** Takes snapshots of one workspace and commits them to its private Git repository. */
export class CheckpointWriter {
  readonly #workspace: Workspace;
  readonly #objects: ObjectStore;
  readonly #watch: boolean;
  readonly #lastCommits = new Map<string, { commit: string; content: string }>();
  #snapshotter: Snapshotter | undefined;
  #busy: Promise<unknown> = Promise.resolve();
  #unflushedRefs = new Set<string>();

  /** With `watch`, a snapshot looks only where the file system reported a change. Call `close` when done. */
  constructor(workspace: Workspace, { watch = false }: { watch?: boolean } = {}) {
    this.#workspace = workspace;
    this.#objects = new ObjectStore(workspace.layout.git);
    this.#watch = watch;
  }

  /** How many files the last snapshot held, and why the watcher is not in use, if it is not. */
  describe(): { files: number; watcherFailure: string | undefined } {
    return { files: this.#snapshotter?.fileCount ?? 0, watcherFailure: this.#snapshotter?.watcherFailure };
  }

  snapshot(options: SnapshotOptions): Promise<Snapshot> {
    return this.#inTurn(() => {
      this.#snapshotter ??= new Snapshotter(this.#workspace, this.#objects, this.#watch);
      return this.#snapshotter.snapshot(options);
    });
  }

  /** Checks the latest snapshot against the whole tree, and gives a corrected one if the watcher missed a change. */
  sweep(latest: Snapshot, options: SnapshotOptions): Promise<Snapshot | undefined> {
    return this.#inTurn(async () => this.#snapshotter?.sweep(latest, options));
  }

  /** Needs the store's lock. */
  commit({ tree, manifestCommit, gitState }: Committable, options: CommitOptions): Checkpoint {
    const { sessionId, subject, logTip, reuse, time = new Date() } = options;
    const { git } = this.#workspace.layout;
    const ref = sessionRef(this.#workspace.identity.worktree_id, sessionId);
    const previous = readRef(git, ref);
    const content = tree + manifestCommit;
    const last = this.#lastCommits.get(ref);
    if (reuse && last && last.commit === previous && last.content === content) return { commit: last.commit, ref };

    // The manifest is the last parent, which keeps it alive through any garbage collection.
    // The last commit may have been packed since the objects were last listed.
    if (previous && !this.#objects.has(previous)) this.#objects.refresh();
    const parents = [previous && this.#objects.has(previous) ? previous : [], gitState ?? [], manifestCommit].flat();
    const message = `${subject}\n${logTip?.seq ? `\nLog: ${logTip.seq} ${logTip.hash}\n` : ""}`;
    const commit = writeCommit(this.#objects, { tree, parents, message, time });
    writeRef(git, ref, commit);
    this.#lastCommits.set(ref, { commit, content });
    this.#unflushedRefs.add(join(git, ref)).add(join(git, ref, ".."));
    return { commit, ref };
  }

  /** Prepares a tree that is in the store, but was captured by another program, for `commit`. */
  adopt(foreign: ForeignTree): Committable {
    return adoptTree(this.#objects, foreign);
  }

  /** Makes all commits so far survive a power cut. */
  async flush(): Promise<void> {
    const refs = this.#unflushedRefs;
    this.#unflushedRefs = new Set();
    await this.#objects.flush();
    await flushFiles(refs);
  }

  /** Flushes, and keeps the stat cache for the next process. */
  saveCache(): Promise<void> {
    return this.#inTurn(async () => {
      await this.flush();
      try {
        this.#snapshotter?.saveCache();
      } catch {
        // Without the cache the next snapshot is slower, and no less right.
      }
    });
  }

  /** Stops a snapshot that is still running, and saves what it has read. */
  close(): Promise<void> {
    this.#snapshotter?.stop();
    return this.saveCache();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#busy.then(work);
    this.#busy = result.catch(() => {});
    return result;
  }
}
