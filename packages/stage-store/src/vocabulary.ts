export const STAGE_TYPES = [
  "orientation",
  "authority",
  "architecture",
  "flow",
  "contract",
  "domain",
  "data",
  "boundary",
  "operations",
  "verification",
  "build_release",
  "handoff",
  "decision",
  "incident",
  "history",
  "generated_inventory",
] as const;
export type StageType = (typeof STAGE_TYPES)[number];

export const STAGE_STATUSES = ["current", "historical", "generated", "stale", "unresolved"] as const;
export const STAGE_FRESHNESS = ["volatile", "steady", "historical", "generated"] as const;
