// Version 2 of Git's pack index, as gitformat-pack(5) defines it.
import { hash } from "node:crypto";

export interface PackEntry {
  offset: number;
  crc: number;
}

const MAGIC = Buffer.from([0xff, 0x74, 0x4f, 0x63, 0, 0, 0, 2]);
const FANOUT = MAGIC.length;
const IDS = FANOUT + 256 * 4;
const LARGE_OFFSET = 0x8000_0000;

export function encodePackIndex(entries: Map<string, PackEntry>, packChecksum: Buffer): Buffer {
  const ids = [...entries.keys()].sort();
  const largeCount = [...entries.values()].filter((entry) => entry.offset >= LARGE_OFFSET).length;
  const crcs = IDS + ids.length * 20;
  const offsets = crcs + ids.length * 4;
  const largeOffsets = offsets + ids.length * 4;
  const trailer = largeOffsets + largeCount * 8;
  const index = Buffer.alloc(trailer + 40);
  MAGIC.copy(index);
  let large = 0;
  ids.forEach((id, position) => {
    const { offset, crc } = entries.get(id) as PackEntry;
    index.write(id, IDS + position * 20, "hex");
    index.writeUInt32BE(crc, crcs + position * 4);
    index.writeUInt32BE(offset < LARGE_OFFSET ? offset : LARGE_OFFSET + large, offsets + position * 4);
    if (offset >= LARGE_OFFSET) index.writeBigUInt64BE(BigInt(offset), largeOffsets + large++ * 8);
  });
  for (let firstByte = 0, count = 0; firstByte < 256; firstByte++) {
    while (count < ids.length && index[IDS + count * 20] === firstByte) count++;
    index.writeUInt32BE(count, FANOUT + firstByte * 4);
  }
  packChecksum.copy(index, trailer);
  hash("sha1", index.subarray(0, trailer + 20), "buffer").copy(index, trailer + 20);
  return index;
}

/** Keeps only the part of an index file that `packIndexHas` reads. */
export function idsOfPackIndex(index: Buffer): Buffer | undefined {
  if (index.length < IDS || !index.subarray(0, FANOUT).equals(MAGIC)) return undefined;
  const end = IDS + index.readUInt32BE(IDS - 4) * 20;
  return end <= index.length ? index.subarray(0, end) : undefined;
}

export function packIndexHas(index: Buffer, id: Buffer): boolean {
  const firstByte = id.readUInt8(0);
  let low = firstByte === 0 ? 0 : index.readUInt32BE(FANOUT + (firstByte - 1) * 4);
  let high = index.readUInt32BE(FANOUT + firstByte * 4);
  while (low < high) {
    const middle = (low + high) >>> 1;
    const order = id.compare(index, IDS + middle * 20, IDS + middle * 20 + 20);
    if (order === 0) return true;
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  return false;
}
