import { createHash } from "node:crypto";

/** A body's revision: the start of the SHA-256 of its UTF-8 bytes, with nothing trimmed or normalised. */
export function revisionOf(body: string): string {
  return createHash("sha256").update(body).digest("hex").slice(0, 16);
}

export function isRevision(text: string): boolean {
  return /^[0-9a-f]{16}$/.test(text);
}
