// A Case's events name its sessions and hold none of their text, so that dropping a session leaves none behind.

export interface DeclaredCommand {
  name: string;
  command: string;
  args: string[];
  timeout: string;
}

export interface CasePayloads {
  "case.create": {
    case_id: string;
    task_id: string;
    task_revision: number;
    source: { worktree_id: string; session_id: string; turn_id: number };
    base_commit: string;
    base_ref: string;
    /** The checks as they were declared when the Case was made. */
    contract: { setup?: DeclaredCommand | undefined; checks: DeclaredCommand[] };
    limitations: string[];
  };
  "case.delete": { case_id: string };
  /** An attempt has a worktree of its own, which holds this session and those of its agent. */
  "case.attempt": { case_id: string; attempt_id: string; run_id: string; worktree_id: string; session_id: string };
  "case.select": { case_id: string; attempt_id: string };
  "case.apply": { case_id: string; attempt_id: string; safety_commit_sha: string; merged: boolean };
  /** In the attempt's own session. */
  "attempt.result": {
    status: "succeeded" | "failed" | "interrupted";
    command: string[];
    exit_code: number;
    duration_ms: number;
    post_commit: string;
    post_ref: string;
    kept_path?: string;
    /** The report of the Case's checks, as `turnal verify --json` prints one. */
    verification?: unknown;
  };
}
