import { type MarkdownLine, markdownLines, parseLabelLine, type Stage } from "@turritopsis/stage-store";

/** What one occurrence of a term counts for, by where it stands. */
export const FIELD_WEIGHTS = {
  stage_id: 3.2,
  search_hints: 3,
  title: 2.8,
  authority: 2.4,
  summary: 2,
  purpose: 1.6,
  status: 1.3,
  verified: 1.3,
  current: 1.1,
  headings: 1,
  body: 1,
};

export type TextField = keyof typeof FIELD_WEIGHTS;
/**
 * `type` scores when the question is of the kind that the Stage's type answers, and `replaces` when it matches a
 * historical Stage on the same subject.
 */
export type Field = TextField | "type" | "replaces";

export const TEXT_FIELDS = Object.keys(FIELD_WEIGHTS) as TextField[];

const PLACEHOLDER = /\[Placeholder:[^\]\n]{0,300}\]/g;

/** The text of each field. A line belongs to one field, so that it is not counted twice. */
export function fieldTexts(stage: Stage): Record<TextField, string> {
  const { metadata, current } = stage;
  const lines = contentLines(stage);
  const textOf = (wanted: boolean): string =>
    lines.flatMap((line) => (Boolean(line.heading) === wanted ? line.text : [])).join("\n");
  const body = textOf(false).replace(PLACEHOLDER, "");
  return {
    // The prefix repeats the Current, which has its own field.
    stage_id: stage.id.startsWith(`${current.id}.`) ? stage.id.slice(current.id.length + 1) : stage.id,
    search_hints: metadata.search_hints,
    title: stage.title,
    authority: metadata.authority,
    // A Stage without a summary is given its first line, which is only body text.
    summary: body.includes(metadata.summary) ? "" : metadata.summary.replace(PLACEHOLDER, ""),
    purpose: metadata.purpose,
    status: metadata.status,
    verified: metadata.verified,
    current: `${current.id} ${current.name} ${current.blurb}`,
    headings: textOf(true),
    body,
  };
}

/** The lines that are not blank, not metadata and not the title. */
export function contentLines(stage: Stage): MarkdownLine[] {
  return markdownLines(stage.body).filter((line) => {
    if (!line.text.trim() || line.heading?.text === stage.title) return false;
    const label = parseLabelLine(line);
    return !label || label.value.toLowerCase() !== stage.metadata[label.key].toLowerCase();
  });
}
