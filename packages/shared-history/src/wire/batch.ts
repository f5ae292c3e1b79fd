import { hash } from "node:crypto";
import { AppError } from "@turnal/platform";
import type * as z from "zod/mini";
import { type DeviceKey, deviceIdOf, signatureCheck } from "./device-key.js";
import { type Batch, BUNDLE_SCHEMAS, type Bundle, batchSchema, encodeJson, type Policy, policyHash } from "./format.js";

/** The files of one commit, by name. */
export type BatchFiles = Map<string, Buffer>;

/** The newest batch of a device's chain. */
export interface ChainEnd {
  sequence: number;
  batchHash: string | null;
}

export const EMPTY_CHAIN: ChainEnd = { sequence: 0, batchHash: null };

export type RefusalReason = "vanished" | "rewound" | "replaced" | "tampered" | "oversized" | "malformed" | "policy";

/** Why a device's ref is not accepted. The message quotes nothing that the device sent. */
export class Refusal extends AppError {
  readonly reason: RefusalReason;

  constructor(reason: RefusalReason, message: string) {
    super(`refused-${reason}`, message);
    this.reason = reason;
  }
}

export function sealBatch(
  key: DeviceKey,
  policy: Policy,
  after: ChainEnd,
  bundles: Bundle[],
): { files: BatchFiles; end: ChainEnd } {
  const files: BatchFiles = new Map();
  const signatures: Batch["bundles"] = {};
  for (const bundle of bundles) {
    const bytes = encodeJson(bundle);
    files.set(`${bundle.id}.json`, bytes);
    signatures[bundle.id] = key.sign(bytes);
  }
  const sequence = after.sequence + 1;
  const manifest = encodeJson({
    format: "turnal-batch",
    public_key: key.publicKey,
    sequence,
    previous: after.batchHash,
    policy,
    bundles: signatures,
  });
  files.set("batch.json", manifest).set("batch.sig", Buffer.from(`${key.sign(manifest)}\n`));
  return { files, end: { sequence, batchHash: hash("sha256", manifest) } };
}

export interface OpenedBatch {
  policy: Policy;
  bundles: Bundle[];
  end: ChainEnd;
}

/** Checks that the files are the next batch of this device, signed by it, and within the policy that it declares. */
export function openBatch(files: BatchFiles, owner: { device: string; repoId: string }, after: ChainEnd): OpenedBatch {
  const sequence = after.sequence + 1;
  const refusal = (reason: RefusalReason, what: string): Refusal => new Refusal(reason, `batch ${sequence} ${what}`);
  const manifest = files.get("batch.json");
  const batch = parsed(batchSchema, manifest);
  if (!manifest || !batch) throw refusal("malformed", "has no valid batch.json");
  const isSigned = signatureCheck(batch.public_key);
  if (deviceIdOf(batch.public_key) !== owner.device || !isSigned(manifest, String(files.get("batch.sig")))) {
    throw refusal("tampered", "is not signed with this device's key");
  }
  if (batch.sequence !== sequence || batch.previous !== after.batchHash) {
    throw refusal("replaced", "does not follow the batch before it");
  }
  if (batch.policy.repo_id !== owner.repoId) throw refusal("policy", "was published for another repository id");
  const listed = Object.entries(batch.bundles);
  if (files.size !== listed.length + 2) throw refusal("tampered", "holds other files than it lists");

  const declared = policyHash(batch.policy);
  const bundles = listed.map(([id, signature]) => {
    const bytes = files.get(`${id}.json`);
    if (!bytes || !isSigned(bytes, signature)) throw refusal("tampered", `holds ${id} with a wrong signature`);
    const bundle = parsed(BUNDLE_SCHEMAS[batch.policy.prompt_mode], bytes);
    if (bundle?.id === id && bundle.policy_hash === declared) return bundle;
    throw refusal("policy", `holds ${id}, which does not keep to the declared policy (${batch.policy.prompt_mode})`);
  });
  return { policy: batch.policy, bundles, end: { sequence, batchHash: hash("sha256", manifest) } };
}

function parsed<T>(schema: z.ZodMiniType<T>, bytes: Buffer | undefined): T | undefined {
  try {
    return schema.parse(JSON.parse(String(bytes)));
  } catch {
    return undefined;
  }
}
