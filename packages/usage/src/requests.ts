import { type EventOf, listStreams, type ModelRequest, readEventsOfType, type Stream } from "@turnal/event-log";
import type { Workspace } from "@turnal/workspace";

export interface RecordedRequest extends ModelRequest {
  project: string;
  adapter: string | undefined;
  sessionId: string;
  /** Unset for a request from before the session's first recorded turn. */
  turn: number | undefined;
  model: string | undefined;
}

export type UsageEvent = EventOf<"session.start" | "usage">;

/** All that `readRequests` needs of a log. A process that lives long can keep it until the log changes. */
export const usageEventsOf = (stream: Stream): Iterable<UsageEvent> =>
  readEventsOfType(stream, ["session.start", "usage"]);

/** Every request in the workspaces' logs, once. It belongs to the session that made it first, and not to a fork. */
export function readRequests(
  workspaces: Pick<Workspace, "root" | "layout">[],
  eventsOf = usageEventsOf,
): RecordedRequest[] {
  const requests = new Map<string, RecordedRequest & { inFork: boolean }>();
  for (const { root: project, layout } of workspaces) {
    for (const stream of listStreams(layout.log)) {
      let inFork = false;
      for (const event of eventsOf(stream)) {
        if (event.type === "session.start") {
          inFork = event.payload.parent_session_id !== undefined || event.payload.source === "fork";
          continue;
        }
        const where = {
          project,
          adapter: event.adapter,
          sessionId: stream.sessionId,
          turn: event.turn_id,
          model: event.payload.model,
          inFork,
        };
        for (const request of event.payload.requests) {
          const key = `${event.adapter} ${request.id}`;
          const known = requests.get(key);
          const isEarlier =
            !known || request.time < known.time || (request.time === known.time && known.inFork && !inFork);
          // A reply is logged again as it grows, so its largest count is the last.
          const counts = known && known.output >= request.output ? known : request;
          const { time, ...owner } = isEarlier ? { ...where, time: request.time } : known;
          requests.set(key, { ...owner, ...tokensOf(counts), id: request.id, time });
        }
      }
    }
  }
  return [...requests.values()];
}

function tokensOf({
  input,
  cache_read,
  cache_write,
  cache_write_1h,
  output,
  reasoning,
}: ModelRequest): Omit<ModelRequest, "id" | "time"> {
  return { input, cache_read, cache_write, cache_write_1h, output, reasoning };
}
