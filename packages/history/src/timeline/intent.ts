import { posix } from "node:path";
import { REDACTED } from "@turnal/event-log";
import type { JudgedIntent } from "./model.js";
import type { Action, StatedIntent } from "./trace.js";

/** A path as an agent wrote it, from the workspace root if it lies there. */
export function fromRoot(root: string, written: string): string {
  const [base, path] = [root, written].map((text) => posix.normalize(text.replaceAll("\\", "/"))) as [string, string];
  return `${path}/`.startsWith(`${base}/`) ? path.slice(base.length + 1) || "." : path;
}

/** The statement behind an action's change to a file. `unclear` if several late ones would fit. */
export function intentBehind(
  intents: StatedIntent[],
  action: Action,
  path: string,
  root: string,
): JudgedIntent | "unclear" | undefined {
  const own = intents.filter((intent) => intent.agent_id === action.agentId);
  const fits = ({ scope }: StatedIntent): boolean =>
    !scope?.length || scope.some((entry) => covers(fromRoot(root, entry.trim()), path));
  const earlier = own.filter(({ seq }) => seq < (action.seq ?? 0));
  // An agent may state several problems first, and then work through them.
  const before = earlier.findLast(fits) ?? earlier.at(-1);
  const late = own.some(fits) ? own.filter(fits) : own;
  if (!before && late.length > 1) return "unclear";
  const chosen = before ?? late[0];
  if (!chosen) return undefined;
  const { seq, ...stated } = chosen;
  const judged = before ? (fits(chosen) ? "captured" : "out_of_scope") : fits(chosen) ? "late" : "late_out_of_scope";
  const status = stated.redacted || stated.problem === REDACTED ? "redacted" : judged;
  return {
    ...stated,
    event_seq: seq,
    status,
    timing: before ? "before" : "after",
    confidence: status === "captured" ? "high" : "low",
  };
}

/** A scope is a file, a folder or a glob, and may end in line numbers. */
function covers(scope: string, path: string): boolean {
  const plain = scope.replace(/:\d+(?:-\d+)?$|\/+$/, "");
  if (plain === "." || `${path}/`.startsWith(`${plain}/`)) return true;
  if (!plain.includes("*") || plain.split("*").length > 6) return false;
  const wildcards: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*" };
  const pattern = plain.replace(/\*\*\/?|[*\\^$.+?()[\]{}|]/g, (token) => wildcards[token] ?? `\\${token}`);
  return new RegExp(`${plain.includes("/") ? "^" : "(?:^|/)"}${pattern}(?:/|$)`).test(path);
}
