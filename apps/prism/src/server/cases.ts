import { type Attempt, type Case, findCase, listCases, sourceTurnOf } from "@turnal/cases";
import { listStreams } from "@turnal/event-log";
import type { History } from "@turnal/history";
import { errorCode, shellWord } from "@turnal/platform";
import { type PricedRequest, totalOf } from "@turnal/usage";
import { type Totals, totalsOf } from "./diffs.js";
import { type TurnName, turnName } from "./sessions.js";

const OUTPUT_TAIL = 4000;

export interface CaseEntry {
  id: string;
  createdAt: string;
  /** Unset if that turn is no longer in the store. */
  source: TurnName | undefined;
  statuses: Attempt["status"][];
  isApplied: boolean;
}

export interface AttemptView {
  id: string;
  status: Attempt["status"];
  isSelected: boolean;
  isApplied: boolean;
  /** These are unset until it has ended. */
  command: string | undefined;
  commit: string | undefined;
  milliseconds: number | undefined;
  totals: Totals | undefined;
  cost: number | null;
  checks: { name: string; status: string; output: string }[];
  /** Selects it, and previews applying it. */
  applyCommand: string;
}

export interface CaseView extends CaseEntry {
  base: string;
  limitations: string[];
  attempts: AttemptView[];
}

export function caseList(history: History): CaseEntry[] {
  return listCases(history.workspace)
    .toReversed()
    .map((found) => entryOf(history, found));
}

function entryOf(history: History, found: Case): CaseEntry {
  let source: TurnName | undefined;
  try {
    source = turnName(history, sourceTurnOf(history, found));
  } catch (error) {
    if (errorCode(error) !== "source-missing") throw error;
  }
  const statuses = found.attempts.map(({ status }) => status);
  return { id: found.case_id, createdAt: found.created_at, source, statuses, isApplied: found.applications.length > 0 };
}

export async function caseView(history: History, id: string, requests: PricedRequest[]): Promise<CaseView> {
  const found = findCase(history.workspace, id);
  const base = found.base_commit;
  const changes = await history.changesOf(
    found.attempts.map(({ result }) => ({ from: base, to: result?.post_commit ?? base })),
  );
  const streams = listStreams(history.workspace.layout.log);
  const attempts = found.attempts.map(({ attempt_id, worktree_id, status, result }, at): AttemptView => {
    const sessions = new Set(
      streams.filter(({ worktreeId }) => worktreeId === worktree_id).map(({ sessionId }) => sessionId),
    );
    const spent = requests.filter(({ sessionId }) => sessions.has(sessionId));
    const { setup, checks = [] } = result?.verification ?? {};
    const [caseWord, attemptWord] = [found.case_id, attempt_id].map(shellWord);
    return {
      id: attempt_id,
      status,
      isSelected: found.selected_attempt_id === attempt_id,
      isApplied: found.applications.some((applied) => applied.attempt_id === attempt_id),
      command: result?.command.map(shellWord).join(" "),
      commit: result?.post_commit,
      milliseconds: result?.duration_ms,
      totals: result && totalsOf(changes[at] ?? []),
      cost: spent.length > 0 ? totalOf(spent).cost_usd : null,
      checks: [...(setup && setup.status !== "passed" ? [setup] : []), ...checks].map((check) => ({
        name: check.name,
        status: check.status,
        output:
          `${check.stdout_tail ?? check.stdout}${check.stderr_tail ?? check.stderr}${check.launch_error ?? ""}`.slice(
            -OUTPUT_TAIL,
          ),
      })),
      applyCommand: `turnal select ${caseWord} ${attemptWord} && turnal apply ${caseWord} --merge --dry-run`,
    };
  });
  return { ...entryOf(history, found), base, limitations: found.limitations, attempts };
}
