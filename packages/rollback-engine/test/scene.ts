import { join } from "node:path";
import { readTree, scratchDir, writeFiles } from "@tooling/testing";
import { Recorder } from "@turnal/recorder";
import { createWorkspace } from "@turnal/workspace";
import { previewRollback, recover, rollback } from "../src/index.js";

/** A workspace. Each step uses a new recorder, as each command does. */
export function newScene(files = {}) {
  const workspace = createWorkspace(scratchDir(files));
  const { root } = workspace;
  const locked = async (work) => {
    const recorder = new Recorder(workspace);
    return recorder.withLock("test", work).finally(() => recorder.close());
  };
  const request = (commit, options) => ({ target: { commit, name: commit }, ...options });
  return {
    workspace,
    root,
    path: (path) => join(root, path),
    write: (more) => writeFiles(root, more),
    tree: () => readTree(root, [".turnal"]),
    save: () => locked(async (store) => store.keep(await store.snapshot(), "manual").commit_sha),
    preview: (commit, options) => locked((store) => previewRollback(store, request(commit, options))),
    rollback: (commit, options) => locked((store) => rollback(store, request(commit, options))),
    recover: (direction) => locked((store) => recover(store, direction)),
  };
}

export const keptOf = ({ kept }) => Object.fromEntries(kept.map(({ path, reason }) => [path, reason]));
