import { closeSync, openSync, readlinkSync, readSync, type Stats } from "node:fs";
import { objectHash } from "../objects/object-id.js";
import { READ_FLAGS } from "../scan/read-files.js";

const buffer = Buffer.allocUnsafeSlow(1 << 16);

/** The id that a file or link would have as a blob, from its present bytes and never from a cache. */
export function hashOnDisk(path: string | Buffer, stats: Stats): string {
  if (stats.isSymbolicLink()) {
    const target = readlinkSync(path, "buffer");
    return objectHash("blob", target.length).update(target).digest("hex");
  }
  const hash = objectHash("blob", stats.size);
  const fd = openSync(path, READ_FLAGS);
  try {
    for (let count = readSync(fd, buffer); count > 0; count = readSync(fd, buffer))
      hash.update(buffer.subarray(0, count));
  } finally {
    closeSync(fd);
  }
  return hash.digest("hex");
}
