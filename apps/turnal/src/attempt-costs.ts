import type { Attempt } from "@turnal/cases";
import { listStreams } from "@turnal/event-log";
import { priceRequests, readRequests, totalOf } from "@turnal/usage";
import { requireConfig, type Workspace } from "@turnal/workspace";
import { pricesOf } from "./prices.js";

/** In US dollars, for the sessions recorded in each attempt's folder; `null` where none has a priced request. */
export function attemptCosts(workspace: Workspace, attempts: Attempt[]): (number | null)[] {
  const streams = listStreams(workspace.layout.log);
  const requests = priceRequests(readRequests([workspace]), pricesOf(requireConfig(workspace)));
  return attempts.map(({ worktree_id }) => {
    const own = streams.filter(({ worktreeId }) => worktreeId === worktree_id).map(({ sessionId }) => sessionId);
    const made = requests.filter(({ sessionId }) => own.includes(sessionId));
    return made.length > 0 ? totalOf(made).cost_usd : null;
  });
}
