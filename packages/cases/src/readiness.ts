import { listFiles, pathText, readCheckpoint, wasDenied } from "@turnal/checkpoint-store";
import { REDACTED } from "@turnal/event-log";
import { type History, type RecordedTurn, turnTarget } from "@turnal/history";
import { AppError } from "@turnal/platform";
import { wasMasked } from "@turnal/recorder";
import type { Case } from "./case-book.js";

export interface Instruction {
  status: "available" | "masked" | "redacted" | "missing";
  /** Only if it is available. A withheld prompt is never recovered from anywhere else. */
  text?: string;
}

/** The fields are named as `turnal fork --dry-run --json` prints them. */
export interface Readiness {
  version: 1;
  target: string;
  readiness: "ready" | "needs_input";
  fidelity_level: "workspace_and_instruction" | "workspace_only";
  source: {
    session_id: string;
    turn_id: number;
    worktree_id: string;
    adapter?: string;
    model?: string;
    permission_mode?: string;
  };
  base: { commit_sha: string; ref: string; checkpoint_id: string; captured_files: number; left_out: string[] };
  instruction: Instruction;
  conditions: Record<string, string>;
  limitations: string[];
}

export function instructionOf({ prompt }: RecordedTurn): Instruction {
  if (!prompt) return { status: "missing" };
  if (prompt === REDACTED) return { status: "redacted" };
  return wasMasked(prompt) ? { status: "masked" } : { status: "available", text: prompt };
}

export function limitationsOf(turn: RecordedTurn): string[] {
  const { status } = instructionOf(turn);
  return [
    ...(status === "available" ? [] : [`The instruction is ${status}, so it needs new input from you.`]),
    ...(turn.number > 1 ? ["The conversation before this turn is not reconstructed."] : []),
    "The agent, its model and the toolchain are today's, and so are dependency folders and external services.",
    "Secrets in denied files are absent, and must be supplied afresh.",
    "The attempt's folder is not a Git repository.",
  ];
}

export function sourceTurnOf(history: History, { source, case_id }: Case): RecordedTurn {
  const named = history.allSessions.filter(({ id }) => id === source.session_id);
  const session = named.find(({ worktreeId }) => worktreeId === source.worktree_id) ?? named[0];
  const turn = session && history.turn(session, source.turn_id);
  if (turn) return turn;
  throw new AppError("source-missing", `The turn behind ${case_id} is no longer in the store.`, {
    hint: `Run \`turnal case delete ${case_id} --yes\`.`,
  });
}

/** What a rerun of the turn would start from, and what it would lack. It changes nothing. */
export async function readinessOf({ workspace }: History, turn: RecordedTurn, denyGlobs: string[]): Promise<Readiness> {
  const { commit } = turnTarget(turn, "pre");
  const state = await readCheckpoint(workspace, commit as string);
  const paths = [...(await listFiles(workspace, state)).keys()];
  const today = { ...state.manifest, rules: { ...state.manifest.rules, denyGlobs } };
  const leftOut = [...state.manifest.skipped.keys(), ...paths.filter((path) => wasDenied(today, path))];
  const instruction = instructionOf(turn);
  const ready = instruction.status === "available";
  const { session, pre } = turn;
  return {
    version: 1,
    target: `${turn.sessionId}:turn:${turn.number}`,
    readiness: ready ? "ready" : "needs_input",
    fidelity_level: ready ? "workspace_and_instruction" : "workspace_only",
    source: {
      session_id: turn.sessionId,
      turn_id: turn.number,
      worktree_id: session.worktreeId,
      adapter: turn.adapter,
      model: turn.model,
      permission_mode: session.permissionMode,
    },
    base: {
      commit_sha: commit as string,
      ref: pre?.ref ?? "",
      checkpoint_id: pre?.checkpoint_id ?? "",
      captured_files: paths.length,
      left_out: leftOut.map(pathText),
    },
    instruction,
    conditions: {
      workspace: "reconstructed",
      conversation_context: turn.number > 1 ? "unavailable" : "none_needed",
      toolchain: "unpinned",
      external_services: "live",
      secrets: "need_fresh_authorization",
    },
    limitations: limitationsOf(turn),
  };
}
