import type { BytePath, FileDifference } from "@turnal/checkpoint-store";
import type { RecordedTurn, Target } from "../model.js";
import { type Author, type FileChange, isCertain, type Timeline } from "./model.js";

export interface Reversal {
  /** For a three-way merge, newest first: each leads from after a change to before it. */
  steps: { from: string; to: string; only: BytePath[] }[];
  /** Changes that these turns may have made, and may not. They are in `steps` only if asked for. */
  uncertain: FileChange[];
  /** Changes made while these turns ran, but by no agent action: by a person, by Git or in the background. */
  beside: FileChange[];
}

/** What takes back these turns' own changes, and none that others made while they ran. */
export function reversalOf(timeline: Timeline, turns: RecordedTurn[], { includeUncertain = false } = {}): Reversal {
  const chosen = new Set(turns.map(({ session, number }) => `${session.streamId} ${number}`));
  const isTheirs = ({ author }: FileChange): boolean =>
    isCertain(author) ||
    (author.kind === "concurrent" && author.actors.every(({ streamId, turn }) => chosen.has(`${streamId} ${turn}`)));
  const byPlace = new Map(
    turns.flatMap(timeline.changesOf).map((change) => [`${change.position} ${change.path}`, change]),
  );
  const changes = [...byPlace].sort(([left], [right]) => (left < right ? -1 : 1)).map(([, change]) => change);

  // Unbroken edits of one file are taken back at once, so that no state in between can conflict.
  const runs: { first: FileChange; last: FileChange }[] = [];
  const open = new Map<BytePath, (typeof runs)[number]>();
  for (const change of includeUncertain ? changes : changes.filter(isTheirs)) {
    const run = open.get(change.path);
    if (change.oldPath !== null) open.delete(change.oldPath);
    if (run && change.oldPath === null && run.first.oldPath === null && run.last.newBlob === change.oldBlob)
      run.last = change;
    else open.set(change.path, runs[runs.push({ first: change, last: change }) - 1] as (typeof runs)[number]);
  }
  const steps = new Map<string, Reversal["steps"][number]>();
  for (const { first, last } of runs.sort((left, right) => (left.last.position < right.last.position ? 1 : -1))) {
    const key = first.position + last.position;
    const step = steps.get(key) ?? { from: last.toCommit, to: first.fromCommit, only: [] };
    step.only.push(first.path, ...(first.oldPath === null ? [] : [first.oldPath]));
    steps.set(key, step);
  }
  const beside = turns.flatMap((turn) => {
    const [from, to] = [turn.pre?.commit_sha, turn.lastCommit].map((commit) => timeline.positionOf({ commit, turn }));
    return from && to ? timeline.changesBetween(from, to).filter(({ author }) => author.kind === "outside") : [];
  });
  return { steps: [...steps.values()], uncertain: changes.filter((change) => !isTheirs(change)), beside };
}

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
