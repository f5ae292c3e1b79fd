import { lstatSync, readdirSync } from "node:fs";
import { unlessMissing } from "./errors.js";

/** The bytes in all files beneath a folder. Files may come and go meanwhile. */
export function folderSize(folder: string): number {
  const entries = unlessMissing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.reduce((sum, entry) => {
    const path = `${folder}/${entry.name}`;
    return sum + (entry.isDirectory() ? folderSize(path) : (lstatSync(path, { throwIfNoEntry: false })?.size ?? 0));
  }, 0);
}
