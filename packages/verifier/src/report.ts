/** The fields are named as `turnal verify --json` prints them. */
export interface CheckResult {
  name: string;
  command: string;
  args: string[];
  status: "passed" | "failed" | "timed_out" | "launch_error";
  started_at: string;
  finished_at: string;
  duration_ms: number;
  timeout: string;
  timed_out: boolean;
  exit_code?: number | undefined;
  signal?: string | undefined;
  launch_error?: string | undefined;
  infrastructure_errors?: string[] | undefined;
  stdout: string;
  stderr: string;
  stdout_truncated: boolean;
  stderr_truncated: boolean;
  /** The end of a stream that was truncated. */
  stdout_tail?: string | undefined;
  stderr_tail?: string | undefined;
}

export interface CheckRun {
  started_at: string;
  finished_at: string;
  duration_ms: number;
  /** If it did not pass, no check ran. */
  setup?: CheckResult | undefined;
  checks: CheckResult[];
  summary: {
    outcome: "passed" | "failed";
    total: number;
    passed: number;
    failed: number;
    timed_out: number;
    launch_error: number;
    infrastructure_errors: number;
  };
}

/** What an evaluation folder got from the live workspace. */
export interface Supplied {
  dependencies: { path: string; files: number }[];
  /** Lockfiles that differ between the checkpoint and the live workspace, whose dependencies were supplied. */
  differing_lockfiles: string[];
}

export interface VerifyTarget {
  kind: "live_workspace" | "checkpoint";
  display: string;
  mutable: boolean;
  reproducible: boolean;
  /** The policy only: the values of variables are never reported. */
  environment: string;
  limitations: string[];
  workspace_root?: string | undefined;
  worktree_id?: string | undefined;
  session_id?: string | undefined;
  turn?: number | undefined;
  phase?: "pre" | "post" | undefined;
  checkpoint_ref?: string | undefined;
  commit?: string | undefined;
}

export interface VerifyReport extends CheckRun {
  schema_version: 1;
  target: VerifyTarget;
  supplied?: Supplied | undefined;
}
