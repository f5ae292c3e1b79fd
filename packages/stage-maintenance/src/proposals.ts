import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { AppError } from "@turnal/platform";
import { saveJson } from "@turritopsis/stage-scan";
import {
  type ChangeRecord,
  parseJson,
  readInputFile,
  type StageStore,
  type StoreLayout,
  UPDATE_MODES,
} from "@turritopsis/stage-store";
import * as z from "zod/mini";

const text = z.nullish(z.string("must be a string"));
const required = z.string("is required and must be a string");
const patchSchema = z.strictObject(
  {
    stage_id: required,
    body: required,
    mode: z.nullish(z.enum(UPDATE_MODES, `must be one of ${UPDATE_MODES.join(", ")}`)),
    section: text,
    current: text,
    expected_revision: text,
    reason: text,
    verification: z.nullish(z.array(z.string(), "must be an array of strings")),
  },
  {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `has the unknown key ${issue.keys.join(", ")}` : "must be an object",
  },
);
const proposalSchema = z.looseObject(
  {
    patches: z.optional(z.array(patchSchema, "must be an array")),
    possible_stale_stages: z.catch(z.array(z.looseObject({ stage_id: z.string(), revision: text })), []),
    review_status: text,
  },
  "must be an object",
);

export type Patch = z.input<typeof patchSchema>;

/** Writes a new file under proposals/, and gives its path. */
export function saveProposal(
  { folder }: StoreLayout,
  kind: string,
  content: { notice: string; patches: Patch[]; [key: string]: unknown },
): string {
  const proposals = join(folder, "proposals");
  if (lstatSync(proposals, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new AppError("unsafe-link", `${proposals} is a symbolic link, and nothing is written through one.`, {
      hint: "Remove the link.",
    });
  }
  const now = new Date().toISOString();
  const stem = join(proposals, `${kind}-${now.replace(/[-:]|\.\d+/g, "")}`);
  let path = `${stem}.json`;
  for (let copy = 2; existsSync(path); copy++) path = `${stem}-${copy}.json`;
  saveJson(path, { generated_at: now, canonical_modified: false, ...content });
  return path;
}

/** Applies every patch of a reviewed proposal or none, and marks the file as applied. */
export async function applyProposal(
  store: StageStore,
  path: string,
  actor = "reviewed-proposal",
): Promise<ChangeRecord[]> {
  const document = parseJson(readInputFile(path), path);
  const parsed = proposalSchema.safeParse(document);
  const refuse = (problem: string, hint: string): AppError =>
    new AppError("invalid-input", `${path} ${problem}.`, { hint: `Nothing was written. ${hint}` });
  const format =
    "A patch has stage_id and body, and may have mode, section, expected_revision, reason and verification.";
  if (!parsed.success) {
    const problems = parsed.error.issues.map(
      ({ path: place, message }) => `${z.core.toDotPath(place) || "the root"} ${message}`,
    );
    throw refuse(`is not a valid proposal: ${problems.join("; ")}`, format);
  }
  const { patches = [], possible_stale_stages: reviewed, review_status: status } = parsed.data;
  if (status === "applied" || status === "rejected") throw refuse(`was already ${status}`, "Make a new proposal.");
  if (patches.length === 0) throw refuse("has no patches", format);

  const batch = await store.updateMany(
    patches.map((patch) => ({
      stageId: patch.stage_id,
      body: patch.body,
      mode: patch.mode ?? undefined,
      section: patch.section ?? undefined,
      current: patch.current ?? undefined,
      // The reviewer worked from the body in the report.
      expectedRevision:
        patch.expected_revision || reviewed.find(({ stage_id }) => stage_id === patch.stage_id)?.revision || undefined,
      actor,
      reason: patch.reason ?? undefined,
      verification: patch.verification ?? undefined,
    })),
  );
  const applied = batch.changed ? batch.results : [];
  saveJson(path, { ...(document as object), review_status: "applied", applied_results: applied });
  return applied;
}
