import type { ExplainedReason, FileCause } from "@turritopsis/mcp-server/project";
import { plain, styled } from "./output.js";

const PREFIXES: Partial<Record<ExplainedReason["kind"], string>> = {
  changed_files: "changed ",
  missing_paths: "missing ",
};

export function staleLines(reasons: ExplainedReason[] | undefined, indent: string): string[] {
  return (reasons ?? []).flatMap(({ kind, evidence, more, changes = [] }) => [
    indent + styled("yellow", `stale: ${PREFIXES[kind] ?? ""}${evidence.join(", ")}${more ? ` and ${more} more` : ""}`),
    ...changes.map((cause) => `${indent}  ${plain(`${cause.path}: ${describeCause(cause)}`)}`),
  ]);
}

function describeCause({ by, turn, candidates, intent, request }: FileCause): string {
  if (turn) return [turn, intent ? `intent "${intent}"` : request && `asked "${request}"`].filter(Boolean).join(", ");
  if (candidates) return `perhaps ${candidates.join(" or ")}`;
  return by === "rollback" ? "a rollback" : "outside any turn";
}
