import { MANUAL_ADAPTER } from "@turnal/event-log";

interface Named {
  id: string;
  adapter?: string | undefined;
  streamId: string;
  worktreeId: string;
}

const SHORTEST_PREFIX = 4;

const agentOf = ({ adapter }: Named): string =>
  adapter && adapter !== MANUAL_ADAPTER ? `${adapter.split("-")[0]}-` : "";

/** `claude-` for a Claude Code session. A person's own session names get no prefix, nor does an id that has it. */
export function labelPrefix(session: Named): string {
  return session.id.startsWith(agentOf(session)) ? "" : agentOf(session);
}

/**
 * By stream: each session's agent and as much of its id as tells it from the others. An id that several worktrees
 * have is followed, in all but `ownWorktree`, by `@` and the start of the worktree's id.
 */
export function labelSessions(sessions: Named[], ownWorktree: string): Map<string, string> {
  const ids = [...new Set(sessions.map(({ id }) => id))].sort();
  const needed = new Map(
    ids.map((id, at) => [id, Math.max(sharedLength(id, ids[at - 1]), sharedLength(id, ids[at + 1])) + 1]),
  );
  const copies = new Map<string, number>();
  for (const { id } of sessions) copies.set(id, (copies.get(id) ?? 0) + 1);
  return new Map(
    sessions.map((session) => {
      const { id, worktreeId, streamId } = session;
      const [agent, prefix] = [agentOf(session), labelPrefix(session)];
      const length = Math.max(SHORTEST_PREFIX + agent.length - prefix.length, needed.get(id) ?? 0);
      const place = copies.get(id) !== 1 && worktreeId !== ownWorktree ? `@${worktreeId.slice(3, 9)}` : "";
      return [streamId, (agent ? prefix + id.slice(0, length) : id) + place];
    }),
  );
}

function sharedLength(left: string, right = ""): number {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}
