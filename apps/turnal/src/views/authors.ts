import type { Author, Timeline } from "@turnal/history";

/** Each turn, such as "claude-7f2a:3", and whatever else made these changes. */
export function authorNames(timeline: Timeline, authors: Author[]): string[] {
  const namesOf = ({ kind, actors }: Author): string[] => {
    if (actors.length === 0) return [kind === "rollback" ? "a rollback" : "edits outside any turn"];
    return actors.map((actor) => timeline.turnOf(actor)?.label ?? "an unknown turn");
  };
  return [...new Set(authors.flatMap(namesOf))];
}
