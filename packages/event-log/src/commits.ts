import type { LogEvent } from "./events.js";

/** The commits that must be in the store for an event to be whole. */
export function commitsNeededBy({ type, payload }: LogEvent): string[] {
  switch (type) {
    case "checkpoint":
      return [payload.commit_sha, payload.git_state ?? []].flat();
    case "checkpoint.correction":
      return [payload.commit_sha];
    case "rollback":
      return [payload.safety_commit_sha, payload.result_commit_sha];
    case "tool.call":
      return payload.pre_snapshot ? [payload.pre_snapshot.commit] : [];
    case "tool.result":
      return payload.post_snapshot ? [payload.post_snapshot.commit] : [];
    default:
      return [];
  }
}
