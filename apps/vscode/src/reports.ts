// The parts of the command's --json output that the extension reads.

export interface SessionReport {
  session_id: string;
  label: string;
  status: string;
  adapter?: string;
  model?: string;
  last_activity?: string;
  /** Oldest first. */
  turns: TurnReport[];
}

export interface TurnReport {
  turn_id: number;
  label: string;
  status: string;
  outcome?: string;
  prompt?: string;
  assistant?: string;
  intents?: string[];
  gaps?: string[];
  first_activity: string;
}

export interface FileReport {
  status: string;
  path: string;
  old_path?: string;
  additions?: number;
  deletions?: number;
  truncated?: boolean;
  before_exists: boolean;
  after_exists: boolean;
  before_base64?: string;
  after_base64?: string;
}

export interface DiffReport {
  files: FileReport[];
  workspace_tree?: string;
  not_captured?: string[];
}

export interface BlameEntry {
  line: number;
  text: string;
  origin: {
    kind: "baseline" | "turn" | "ambiguous" | "concurrent" | "outside" | "rollback";
    label?: string;
    time?: string;
    prompt?: string;
    intent?: { problem: string; status: string; confidence: string; scope?: string[]; evidence?: string[] };
    candidates?: { label: string }[];
  };
}

export interface PlanReport {
  workspace_tree: string;
  commit_sha?: string;
  changes: { path: string; kind: "added" | "modified" | "deleted" | "mode_changed"; undoes?: string[] }[];
  kept: { path: string; reason: string }[];
  active_turns?: string[];
  conflicts?: { path: string }[];
  uncertain?: string[];
  changed_by_others?: string[];
}
