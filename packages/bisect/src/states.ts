import { type CheckpointState, readCheckpoints, toBytePath } from "@turnal/checkpoint-store";
import { type History, type RecordedTurn, type Target, type Timeline, turnTarget } from "@turnal/history";
import { AppError } from "@turnal/platform";

export interface SearchSpace {
  /** Default: the start of the earliest candidate turn, and the end of the latest. */
  good?: Target | undefined;
  bad?: Target | undefined;
  /** Only this session's turns are candidates. */
  sessionId?: string | undefined;
  /** Only turns that changed one of these files or folders are candidates. */
  paths?: string[] | undefined;
}

export type Checkpoint = Target & { commit: string; position: string };

/** Consecutive checkpoints with the same content. */
export interface State {
  first: Checkpoint;
  last: Checkpoint;
  content: CheckpointState;
}

export function candidateTurns(
  history: History,
  timeline: Timeline,
  { sessionId, paths = [] }: SearchSpace,
): RecordedTurn[] {
  const actors = paths
    .flatMap((path) => timeline.changesTo(toBytePath(path), { beneath: true }))
    .flatMap(({ author }) => author.actors);
  const touching = new Set(actors.map(({ streamId, turn }) => `${streamId} ${turn}`));
  return history
    .allTurns()
    .filter(
      ({ session, number, finishedAt, pre, post }) =>
        finishedAt &&
        pre &&
        post &&
        session.worktreeId === history.workspace.identity.worktree_id &&
        session.id === (sessionId ?? session.id) &&
        (paths.length === 0 || touching.has(`${session.streamId} ${number}`)),
    );
}

/** From the good end to the bad one, in the order of capture. */
export async function statesOf(
  { workspace }: History,
  timeline: Timeline,
  turns: RecordedTurn[],
  space: SearchSpace,
): Promise<State[]> {
  const placed = (target: Target): Checkpoint[] => {
    const position = timeline.positionOf(target);
    return target.commit && position ? [{ ...target, commit: target.commit, position }] : [];
  };
  const endpoint = (target: Target | undefined): Checkpoint | undefined => {
    const [checkpoint] = target ? placed(target) : [];
    if (checkpoint || !target) return checkpoint;
    throw new AppError("invalid-endpoint", `${target.label} is not a checkpoint of this worktree.`, {
      hint: "Name a turn that has ended.",
    });
  };
  const all = turns
    .flatMap((turn) => [turnTarget(turn, "pre"), turnTarget(turn, "post")].flatMap(placed))
    .sort((left, right) => Number(left.position > right.position) - Number(left.position < right.position));
  const [good, bad] = [endpoint(space.good) ?? all[0], endpoint(space.bad) ?? all.at(-1)];
  if (!good || !bad) {
    throw new AppError(
      "no-turns",
      `No completed turn ${space.sessionId || space.paths?.length ? "fits the filters" : "has been recorded"}.`,
      {
        hint: "`turnal log` lists what is recorded.",
      },
    );
  }
  if (good.position > bad.position || (space.good && good.position === bad.position)) {
    throw new AppError(
      "invalid-endpoint",
      `The good end, ${good.label}, does not come before the bad end, ${bad.label}.`,
      {
        hint: "Give the earlier checkpoint as --good. A turn's name means its end; add :pre for its start.",
      },
    );
  }
  const checkpoints = [good, ...all.filter(({ position }) => position > good.position && position < bad.position), bad];
  const contents = await readCheckpoints(
    workspace,
    checkpoints.map(({ commit }) => commit),
  );
  const states: State[] = [];
  checkpoints.forEach((checkpoint, at) => {
    const [content, previous] = [contents[at] as CheckpointState, states.at(-1)];
    if (previous?.content.tree === content.tree) previous.last = checkpoint;
    else states.push({ first: checkpoint, last: checkpoint, content });
  });
  return states;
}
