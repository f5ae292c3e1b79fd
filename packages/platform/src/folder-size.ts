import { lstatSync, readdirSync } from "node:fs";
import { unlessMissing } from "./errors.js";

/** The bytes in all files beneath a folder. Files may come and go meanwhile. */
export function folderSize(folder: string, counts: (name: string) => boolean = () => true): number {
  const entries = unlessMissing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.reduce((sum, entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return sum + folderSize(path, counts);
    return sum + ((counts(entry.name) && lstatSync(path, { throwIfNoEntry: false })?.size) || 0);
  }, 0);
}
