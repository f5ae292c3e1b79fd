import type { History, Snippet } from "@turnal/history";
import { type Call, wholeNumber } from "@turnal/local-server";
import { type TurnName, turnName } from "./sessions.js";

const HITS = 30;
const DAY_MS = 86_400_000;

export interface SearchView {
  limit: number;
  hits: (TurnName & { time: string; paths: string[]; snippet: Snippet | undefined; isPartial: boolean })[];
}

export async function searchView(history: History, { q = "", days }: Call["query"]): Promise<SearchView> {
  const since = days ? new Date(Date.now() - Math.min(wholeNumber("days", days, 0), 36_500) * DAY_MS) : undefined;
  const found = await history.search(q, { limit: HITS, since, allWorktrees: true });
  const hits = found.flatMap(({ turn, time, paths, snippet, match }) =>
    turn
      ? { ...turnName(history, turn), time, paths: paths.slice(0, 3), snippet, isPartial: match.words !== "all" }
      : [],
  );
  return { limit: HITS, hits };
}
