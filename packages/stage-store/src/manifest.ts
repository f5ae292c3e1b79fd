import { dirname } from "node:path";
import { AppError } from "@turnal/platform";
import * as z from "zod/mini";
import { parseJson, readInputFile, resolveUserPath } from "./input-text.js";
import type { StageUpdate } from "./stage-update.js";

const text = z.string("must be a string");
const required = z.string("is required and must be a string");
const keysOnly = {
  error: (issue: z.core.$ZodRawIssue) =>
    issue.code === "unrecognized_keys" ? `has the unknown key ${issue.keys.join(", ")}` : "must be an object",
};
const entrySchema = z.strictObject(
  {
    stage_id: required,
    body_file: required,
    expected_revision: required,
    mode: z.nullish(
      z.pipe(text.check(z.trim(), z.toLowerCase()), z.enum(["replace", "append"], "must be replace or append")),
    ),
    reason: z.nullish(text),
    verification: z.nullish(z.array(text, "must be an array of strings")),
    commit: z.nullish(text),
  },
  keysOnly,
);
const manifestSchema = z.strictObject(
  { updates: z.array(entrySchema, "is required and must be an array").check(z.minLength(1, "must not be empty")) },
  keysOnly,
);

/** A body from a file or a pipe gets LF line ends, so that its revision is the same on every system. */
export function normalizeLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Reads an `update-stages` manifest and every body file that it names. */
export function readManifest(path: string): StageUpdate[] {
  const parsed = manifestSchema.safeParse(parseJson(readInputFile(path), path));
  if (!parsed.success) {
    const problems = parsed.error.issues.map(
      (issue) => `${z.core.toDotPath(issue.path) || "the root"} ${issue.message}`,
    );
    throw new AppError("invalid-input", `${path} is not a valid manifest: ${problems.slice(0, 10).join("; ")}.`, {
      hint: "`turritopsis update-stages --help` shows the format. Nothing was written.",
    });
  }
  return parsed.data.updates.map((entry) => ({
    stageId: entry.stage_id,
    body: normalizeLineEnds(readInputFile(resolveUserPath(dirname(path), entry.body_file))),
    expectedRevision: entry.expected_revision,
    mode: entry.mode ?? undefined,
    reason: entry.reason ?? undefined,
    verification: entry.verification ?? undefined,
    commit: entry.commit ?? undefined,
  }));
}
