import type { BytePath, FileDifference } from "@turnal/checkpoint-store";
import type { Target } from "../model.js";
import type { Author, FileChange, Timeline } from "./model.js";

/** Whose work each file loses if it is restored to a target. `before` is the file as it is now. */
export function authorsUndone(timeline: Timeline, target: Target, restored: FileDifference[]): Map<BytePath, Author[]> {
  const since = timeline.positionOf(target) ?? "";
  const authorsOf = ({ path, before, after }: FileDifference): Author[] => {
    const later = timeline
      .changesTo(path, { beneath: true })
      .filter((change) => change.position > since && [change.path, change.oldPath].includes(path));
    const blobAfter = (change: FileChange): string | undefined => (change.path === path && change.newBlob) || undefined;
    const undone = later.slice(
      later.findLastIndex((change) => blobAfter(change) === after?.blob && blobAfter(change) !== before?.blob) + 1,
    );
    const last = undone.at(-1);
    const unrecorded = !last || blobAfter(last) !== before?.blob;
    return [...undone.map(({ author }) => author), ...(unrecorded ? [timeline.authorOfPresent(path)] : [])];
  };
  return new Map(restored.map((difference) => [difference.path, authorsOf(difference)]));
}
