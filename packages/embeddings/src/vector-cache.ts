import { hash } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { errorCode, unlessMissing, writeFileAtomic } from "@turnal/platform";
import type { StaticModel } from "./static-model.js";

const KEY_BYTES = 32;
const CHECKSUM_BYTES = 4;

/**
 * Embeds texts through a file for each model, whose records are a text's SHA-256, its vector and a checksum. The text
 * itself is never stored. Whatever is wrong with the file, the answer is the same.
 */
export function embedWithCache(model: StaticModel, folder: string, texts: string[]): Float32Array[] {
  const path = join(folder, `${model.fingerprint}.v1`);
  const size = KEY_BYTES + model.dimensions * Float32Array.BYTES_PER_ELEMENT + CHECKSUM_BYTES;
  const stored = ifAvailable(() => unlessMissing(() => readFileSync(path))) ?? Buffer.alloc(0);
  const records = new Map<string, Buffer>();
  let isDamaged = stored.length % size !== 0;
  for (let at = 0; at + size <= stored.length; at += size) {
    const record = stored.subarray(at, at + size);
    if (crc32(record.subarray(0, -CHECKSUM_BYTES)) !== record.readUInt32LE(size - CHECKSUM_BYTES)) isDamaged = true;
    else records.set(record.toString("hex", 0, KEY_BYTES), record);
  }

  const added: Buffer[] = [];
  const vectors = texts.map((text) => {
    const key = hash("sha256", text);
    let record = records.get(key);
    if (!record) {
      record = Buffer.concat([Buffer.from(key, "hex"), new Uint8Array(model.embed(text).buffer)], size);
      record.writeUInt32LE(crc32(record.subarray(0, -CHECKSUM_BYTES)), size - CHECKSUM_BYTES);
      records.set(key, record);
      added.push(record);
    }
    return new Float32Array(Uint8Array.prototype.slice.call(record, KEY_BYTES, -CHECKSUM_BYTES).buffer);
  });
  ifAvailable(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (isDamaged) writeFileAtomic(path, Buffer.concat([...records.values()]), { durable: false });
    else if (added.length > 0) appendFileSync(path, Buffer.concat(added), { mode: 0o600 });
  });
  return vectors;
}

/** A cache that cannot be read or written only costs time. */
export function ifAvailable<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (!errorCode(error)) throw error;
    return undefined;
  }
}
