// What is published. docs/sharing.md describes it; a field that is not named here cannot leave, or be accepted.
import { hash } from "node:crypto";
import * as z from "zod/mini";

export const WIRE_VERSION = 1;
export const REF_PREFIX = `refs/turnal/shared/v${WIRE_VERSION}/`;

export const PROMPT_MODES = ["redacted_text", "omit", "metadata_only"] as const;
export type PromptMode = (typeof PROMPT_MODES)[number];

export const MAX_FILE_BYTES = 512 << 10;
export const MAX_BATCH_BUNDLES = 200;
export const MAX_TEXT_LENGTH = 32_768;
export const MAX_LIST_LENGTH = 500;

/** What a publisher approved. Its hash is that of its compact JSON, with the fields in this order. */
export interface Policy {
  wire_version: number;
  repo_id: string;
  /** A hash of the remote's address without credentials. */
  remote_id: string;
  publisher: string;
  prompt_mode: PromptMode;
  include_existing_history: boolean;
  rules_version: number;
}

/** One turn, as it leaves. */
export interface Bundle {
  format: "turnal-bundle";
  id: string;
  policy_hash: string;
  session: string;
  turn: number;
  agent?: string | undefined;
  model?: string | undefined;
  started_at: string;
  finished_at: string;
  outcome: string;
  /** The project's own HEAD at the turn's start and at its end. */
  commit_before?: string | undefined;
  commit?: string | undefined;
  branch?: string | undefined;
  tool_calls: number;
  tools: string[];
  /** Unset if a snapshot is missing. `files` lists at most the first 500. */
  files_changed?: number | undefined;
  files?: SharedFile[] | undefined;
  prompt?: string | undefined;
  intents?: string[] | undefined;
  replies?: string[] | undefined;
  /** Some text or list was too long, and was cut. */
  truncated?: true | undefined;
}

export interface SharedFile {
  status: string;
  path: string;
  additions?: number | undefined;
  deletions?: number | undefined;
}

/** The manifest of one commit on a device's ref. */
export interface Batch {
  format: "turnal-batch";
  public_key: string;
  sequence: number;
  /** The SHA-256 of the batch before it. */
  previous: string | null;
  policy: Policy;
  /** Each bundle's signature, by its id. */
  bundles: Record<string, string>;
}

const matching = (pattern: RegExp): z.ZodMiniString<string> => z.string().check(z.regex(pattern));
const name = z.string().check(z.maxLength(1024));
const text = z.string().check(z.maxLength(MAX_TEXT_LENGTH));
const amount = z.int().check(z.gte(0));
const time = z.iso.datetime();
const sha256 = matching(/^[\da-f]{64}$/);
const commit = z.optional(matching(/^[\da-f]{40}(?:[\da-f]{24})?$/));
const bundleId = matching(/^bundle_[\da-f]{32}$/);
const listOf = <T extends z.ZodMiniType>(item: T): z.ZodMiniArray<T> =>
  z.array(item).check(z.maxLength(MAX_LIST_LENGTH));
const relativePath = name.check(z.refine((path) => !/^\/|(?:^|\/)\.\.(?:\/|$)/.test(path)));

export const REPO_ID = /^repo_[\da-f]{32}$/;

export const batchSchema: z.ZodMiniType<Batch> = z.strictObject({
  format: z.literal("turnal-batch"),
  public_key: matching(/^[\w+/]{59}=$/),
  sequence: amount,
  previous: z.nullable(sha256),
  policy: z.strictObject({
    wire_version: z.literal(WIRE_VERSION),
    repo_id: matching(REPO_ID),
    remote_id: sha256,
    publisher: matching(/^[^\p{Cc}]{1,80}$/u),
    prompt_mode: z.enum(PROMPT_MODES),
    include_existing_history: z.boolean(),
    rules_version: amount,
  }),
  bundles: z.record(bundleId, matching(/^[\w+/]{86}==$/)),
});

const metadata = {
  format: z.literal("turnal-bundle"),
  id: bundleId,
  policy_hash: sha256,
  session: matching(/^[a-z\d][a-z\d._-]{0,127}$/),
  turn: amount,
  agent: z.optional(name),
  model: z.optional(name),
  started_at: time,
  finished_at: time,
  outcome: matching(/^[a-z_]{1,30}$/),
  commit_before: commit,
  commit,
  tool_calls: amount,
  tools: listOf(name),
  files_changed: z.optional(amount),
  truncated: z.optional(z.literal(true)),
};
const counted = { additions: z.optional(amount), deletions: z.optional(amount) };
const withoutPrompt = {
  ...metadata,
  branch: z.optional(name),
  files: z.optional(listOf(z.strictObject({ status: matching(/^[A-Z]$/), path: relativePath, ...counted }))),
  intents: z.optional(listOf(text)),
  replies: z.optional(listOf(text)),
};

/** The allow-list of each mode. The publisher and the receiver both hold bundles to it. */
export const BUNDLE_SCHEMAS: Record<PromptMode, z.ZodMiniType<Bundle>> = {
  metadata_only: z.strictObject(metadata),
  omit: z.strictObject(withoutPrompt),
  redacted_text: z.strictObject({ ...withoutPrompt, prompt: z.optional(text) }),
};

export function policyHash(policy: Policy): string {
  return hash("sha256", JSON.stringify(policy));
}

export function encodeJson(value: Bundle | Batch): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}

export function locatorOf(device: string, bundleId: string): string {
  return `v1:${device}:${bundleId}`;
}
