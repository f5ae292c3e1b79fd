/** The older way to name a turn, which scripts and the editor extension use. */
export const TURN_FLAGS = {
  session: { type: "string", hidden: true },
  turn: { type: "number", hidden: true },
} as const;

export function nameFromFlags({
  session,
  turn,
}: {
  session?: string | undefined;
  turn?: number | undefined;
}): string | undefined {
  return session ? `${session}:${turn ?? "latest"}` : turn?.toString();
}
