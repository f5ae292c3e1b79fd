import { scratchDir } from "@tooling/testing";
import { createWorkspace, DEFAULT_CONFIG } from "@turnal/workspace";
import { onTestFinished } from "vitest";
import { CheckpointWriter, createRepository, listFiles } from "../src/index.js";

export const config = DEFAULT_CONFIG;

export function newWorkspace(files = {}, root = scratchDir(files)) {
  const workspace = createWorkspace(root);
  createRepository(workspace);
  return workspace;
}

export function newWriter(workspace, options) {
  const writer = new CheckpointWriter(workspace, options);
  onTestFinished(() => writer.close());
  return writer;
}

/** A snapshot that owes nothing to a cache or a watcher. */
export function fullScan(workspace, options) {
  const uncached = { ...workspace, layout: { ...workspace.layout, statCache: `${workspace.layout.statCache}.none` } };
  return new CheckpointWriter(uncached).snapshot({ config, ...options });
}

export async function pathsIn(workspace, snapshot) {
  return [...(await listFiles(workspace, snapshot)).keys()].sort();
}
