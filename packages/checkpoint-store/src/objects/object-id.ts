import { createHash, type Hash } from "node:crypto";
import { AppError } from "@turnal/platform";

export type ObjectType = "commit" | "tree" | "blob";

export function objectHeader(type: ObjectType, size: number): Buffer {
  return Buffer.from(`${type} ${size}\0`, "latin1");
}

/** A hash that gives the object's id once it is fed `size` bytes of content. */
export function objectHash(type: ObjectType, size: number): Hash {
  return createHash("sha1").update(`${type} ${size}\0`);
}

/** Ids come from a log that an agent can write to, and must never reach Git as options. */
export function checkedId(id: string): string {
  if (/^[0-9a-f]{40}$/.test(id)) return id;
  throw new AppError("damaged-checkpoint", `${JSON.stringify(id)} is not a Git object id.`);
}
