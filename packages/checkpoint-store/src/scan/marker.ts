import { closeSync, fstatSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";

let counter = 0;

export function nextMarkerName(): string {
  return `marker-${process.pid}-${Date.now()}-${counter++}`;
}

/** Creates and removes a file, and gives its time: "now" by the clock that stamps the workspace's files. */
export function touchMarker(storeFolder: string, name: string = nextMarkerName()): number {
  const path = join(storeFolder, name);
  const fd = openSync(path, "wx");
  try {
    return fstatSync(fd).ctimeMs;
  } finally {
    closeSync(fd);
    rmSync(path, { force: true });
  }
}
