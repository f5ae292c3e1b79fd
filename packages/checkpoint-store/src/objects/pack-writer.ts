import { createHash } from "node:crypto";
import { closeSync, fsyncSync, openSync, readSync, renameSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { deflate } from "./deflate.js";
import type { ObjectType } from "./object-id.js";
import { encodePackIndex, type PackEntry } from "./pack-index.js";
import { temporaryPath } from "./temporary-files.js";

const TYPE_CODES: Record<ObjectType, number> = { commit: 1, tree: 2, blob: 3 };
const HEADER = Buffer.from("PACK\0\0\0\x02\0\0\0\0", "latin1");

/** Writes many objects as one Git pack, which is far quicker and smaller than a file for each. */
export class PackWriter {
  readonly #objectsFolder: string;
  readonly #path: string;
  readonly #fd: number;
  readonly #entries = new Map<string, PackEntry>();
  readonly #buffer = Buffer.allocUnsafe(1 << 20);
  #buffered = 0;
  #size = 0;

  constructor(objectsFolder: string) {
    this.#objectsFolder = objectsFolder;
    this.#path = temporaryPath(objectsFolder);
    this.#fd = openSync(this.#path, "wx+", 0o400);
    this.#append(HEADER);
  }

  has(id: string): boolean {
    return this.#entries.has(id);
  }

  add(id: string, type: ObjectType, data: Uint8Array): void {
    const header = entryHeader(type, data.length);
    const compressed = deflate(data);
    this.#entries.set(id, { offset: this.#size, crc: crc32(compressed, crc32(header)) });
    this.#append(header);
    this.#append(compressed);
  }

  /** Makes the pack visible, flushed first: its index is later trusted without a look inside. */
  finish(): void {
    const indexPath = temporaryPath(this.#objectsFolder);
    try {
      if (this.#entries.size === 0) return;
      const checksum = this.#seal();
      writeFileSync(indexPath, encodePackIndex(this.#entries, checksum), { flag: "wx", mode: 0o400, flush: true });
      const name = join(this.#objectsFolder, "pack", `pack-${checksum.toString("hex")}`);
      renameSync(this.#path, `${name}.pack`);
      renameSync(indexPath, `${name}.idx`);
    } finally {
      this.discard();
      rmSync(indexPath, { force: true });
    }
  }

  discard(): void {
    closeSync(this.#fd);
    rmSync(this.#path, { force: true });
  }

  #append(bytes: Uint8Array): void {
    if (this.#buffered + bytes.length > this.#buffer.length) this.#drain();
    if (bytes.length > this.#buffer.length) writeFileSync(this.#fd, bytes);
    else {
      this.#buffer.set(bytes, this.#buffered);
      this.#buffered += bytes.length;
    }
    this.#size += bytes.length;
  }

  #drain(): void {
    writeFileSync(this.#fd, this.#buffer.subarray(0, this.#buffered));
    this.#buffered = 0;
  }

  /** The count leads the pack and the checksum covers it, so the pack is read once more. */
  #seal(): Buffer {
    this.#drain();
    this.#buffer.writeUInt32BE(this.#entries.size);
    writeSync(this.#fd, this.#buffer, 0, 4, 8);
    const hash = createHash("sha1");
    for (let at = 0; at < this.#size; at += this.#buffer.length) {
      hash.update(this.#buffer.subarray(0, readSync(this.#fd, this.#buffer, 0, this.#buffer.length, at)));
    }
    const checksum = hash.digest();
    writeFileSync(this.#fd, checksum);
    fsyncSync(this.#fd);
    return checksum;
  }
}

function entryHeader(type: ObjectType, size: number): Uint8Array {
  const bytes = [(TYPE_CODES[type] << 4) | (size & 0x0f)];
  for (let rest = size >>> 4; rest > 0; rest >>>= 7) {
    bytes[bytes.length - 1] = (bytes.at(-1) as number) | 0x80;
    bytes.push(rest & 0x7f);
  }
  return Buffer.from(bytes);
}
