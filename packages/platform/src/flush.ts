import { promises } from "node:fs";
import { errorCode } from "./errors.js";

const PARALLEL_FLUSHES = 16;
const OUT_OF_REACH = ["ENOENT", "ENOTDIR", "ELOOP", "EACCES"];

/** Flushes files and folders to disk without blocking the event loop. A path that is gone is passed over. */
export async function flushFiles(paths: Iterable<string | Buffer>): Promise<void> {
  // The workers share one iterator, and the file system batches their flushes into fewer journal commits.
  const queue = [...paths].values();
  const worker = async (): Promise<void> => {
    for (const path of queue) await flushFile(path);
  };
  await Promise.all(Array.from({ length: PARALLEL_FLUSHES }, worker));
}

async function flushFile(path: string | Buffer): Promise<void> {
  const onWindows = process.platform === "win32";
  try {
    const file = await promises.open(path, onWindows ? "r+" : "r");
    await file.sync().finally(() => file.close());
  } catch (error) {
    const code = errorCode(error) ?? "";
    // Windows flushes only what is open for writing, which a folder or read-only file cannot be.
    if (!OUT_OF_REACH.includes(code) && !(onWindows && (code === "EISDIR" || code === "EPERM"))) throw error;
  }
}
