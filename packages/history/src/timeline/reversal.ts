import { type BytePath, type CheckpointState, changedFiles } from "@turnal/checkpoint-store";
import { endsAtPresent } from "@turnal/event-log";
import type { Workspace } from "@turnal/workspace";
import type { RecordedTurn } from "../model.js";
import { type Actor, type FileChange, isCertain, type Timeline } from "./model.js";
import { presentState } from "./present.js";

/** Leads from after a change to before it. */
export interface ReverseStep {
  from: string | CheckpointState;
  to: string;
  only: BytePath[];
}

export interface Reversal {
  /** For a three-way merge, newest first. */
  steps: ReverseStep[];
  /** Files that these turns may have changed, and may not. They are in `steps` only if asked for. */
  uncertain: BytePath[];
  /** Files changed while these turns ran, but by no agent action: by a person, by Git or in the background. */
  beside: BytePath[];
}

interface Run {
  first: FileChange;
  last: FileChange;
}

const pathsOf = (changes: { path: BytePath; oldPath?: BytePath | null | undefined }[]): BytePath[] => [
  ...new Set(changes.flatMap(({ path, oldPath }) => [path, oldPath ?? path])),
];

/** What takes back these turns' own changes, and none that others made while they ran. */
export async function reversalOf(
  workspace: Workspace,
  timeline: Timeline,
  turns: RecordedTurn[],
  { includeUncertain = false } = {},
): Promise<Reversal> {
  const chosen = new Set(turns.map(({ session, number }) => `${session.streamId} ${number}`));
  const isChosen = ({ streamId, turn }: Actor): boolean => chosen.has(`${streamId} ${turn}`);
  const isTheirs = ({ author }: FileChange): boolean =>
    isCertain(author) || (author.kind === "concurrent" && author.actors.every(isChosen));
  const byPlace = new Map(
    turns.flatMap(timeline.changesOf).map((change) => [`${change.position} ${change.path}`, change]),
  );
  const changes = [...byPlace].sort(([left], [right]) => (left < right ? -1 : 1)).map(([, change]) => change);
  const steps = stepsBack(includeUncertain ? changes : changes.filter(isTheirs));
  const uncertain = pathsOf(changes.filter((change) => !isTheirs(change)));

  // An action that was interrupted has no snapshot after it.
  const latest = turns.some((turn) => !turn.finishedAt && endsAtPresent(turn)) ? timeline.latest() : undefined;
  if (latest) {
    const present = await presentState(workspace);
    const { files } = await changedFiles(workspace, { from: latest.commit, to: present });
    const only = pathsOf(files.filter(({ path }) => timeline.authorOfPresent(path).actors.some(isChosen)));
    if (includeUncertain) steps.unshift({ from: present, to: latest.commit, only });
    for (const path of only) if (!uncertain.includes(path)) uncertain.push(path);
  }

  const beside = turns.flatMap((turn) => {
    const [from, to] = [turn.pre?.commit_sha, turn.lastCommit].map((commit) => timeline.positionOf({ commit, turn }));
    return from && to ? timeline.changesBetween(from, to).filter(({ author }) => author.kind === "outside") : [];
  });
  return { steps, uncertain, beside: pathsOf(beside) };
}

/** Unbroken edits of one file are taken back at once, so that no state in between can conflict. */
function stepsBack(changes: FileChange[]): ReverseStep[] {
  const runs: Run[] = [];
  const open = new Map<BytePath, Run>();
  for (const change of changes) {
    const run = open.get(change.path);
    if (change.oldPath !== null) open.delete(change.oldPath);
    if (run && change.oldPath === null && run.first.oldPath === null && run.last.newBlob === change.oldBlob) {
      run.last = change;
      continue;
    }
    const begun = { first: change, last: change };
    runs.push(begun);
    open.set(change.path, begun);
  }
  const steps = new Map<string, ReverseStep>();
  for (const { first, last } of runs.sort((left, right) => (left.last.position < right.last.position ? 1 : -1))) {
    const key = first.position + last.position;
    const step = steps.get(key) ?? { from: last.toCommit, to: first.fromCommit, only: [] };
    step.only.push(...pathsOf([first]));
    steps.set(key, step);
  }
  return [...steps.values()];
}
