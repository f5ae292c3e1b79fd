import { MANUAL_ADAPTER } from "@turnal/event-log";

interface Named {
  id: string;
  adapter?: string | undefined;
}

const SHORTEST_PREFIX = 4;

/** `claude-` for a Claude Code session. A person's own session names get no prefix. */
export function labelPrefix({ adapter }: Named): string {
  return adapter && adapter !== MANUAL_ADAPTER ? `${adapter.split("-")[0]}-` : "";
}

/** Each session's agent and as much of its id as tells it from the others. */
export function labelSessions(sessions: Named[]): Map<string, string> {
  const sorted = sessions.toSorted((left, right) => (left.id < right.id ? -1 : 1));
  return new Map(
    sorted.map((session, at) => {
      const prefix = labelPrefix(session);
      const shared = Math.max(
        sharedLength(session.id, sorted[at - 1]?.id),
        sharedLength(session.id, sorted[at + 1]?.id),
      );
      return [session.id, prefix ? prefix + session.id.slice(0, Math.max(SHORTEST_PREFIX, shared + 1)) : session.id];
    }),
  );
}

function sharedLength(left: string, right = ""): number {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}
