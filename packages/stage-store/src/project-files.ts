import { createHash } from "node:crypto";
import { type BigIntStats, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode, isInside } from "@turnal/platform";
import ignore, { type Ignore } from "ignore";
import { isCitable } from "./citations.js";
import { hasSettled, stampOf } from "./file-stamp.js";

const HASH_LENGTH = 16;
/** A larger file is compared by its size alone, so that citing a data set does not stall every read. */
const MAX_HASHED_BYTES = 64n << 20n;

type Cache<T> = Map<string, { stamp: string; value: T | undefined }>;

/** The start of the id that Git gives these bytes. */
function blobHash(bytes: Uint8Array): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex").slice(0, HASH_LENGTH);
}

/** The files that Stages cite. Each is read again only when its size or times change. */
export class ProjectFiles {
  readonly root: string;
  readonly #hashes: Cache<string> = new Map();
  readonly #ignoreFiles: Cache<Ignore> = new Map();

  constructor(root: string) {
    this.root = root;
  }

  /** `undefined` unless the path is a readable file inside the project. CRLF counts as LF, as checkouts differ. */
  hash(path: string): string | undefined {
    return this.#remembered(this.#hashes, path, (stats) => this.#readHash(path, stats));
  }

  /** Whether the file is exactly this Git blob or, with none given, is absent. */
  isBlob(path: string, id: string | undefined): boolean {
    const hash = this.hash(path);
    if (!hash || !id) return hash === id;
    return (
      id.startsWith(hash) || (!hash.endsWith("bytes") && id.startsWith(blobHash(readFileSync(join(this.root, path)))))
    );
  }

  exists(path: string): boolean {
    return this.#stat(path) !== undefined;
  }

  /** By the project's .gitignore files. Such a file is absent or different in every other clone. */
  isIgnored(path: string): boolean {
    const names = path.split("/");
    return names.reduce((ignored, _, depth) => {
      const file = [...names.slice(0, depth), ".gitignore"].join("/");
      const rules = this.#remembered(this.#ignoreFiles, file, () =>
        ignore({ ignorecase: false, allowRelativePaths: true }).add(readFileSync(join(this.root, file), "utf8")),
      );
      if (!rules) return ignored;
      const verdict = rules.test(names.slice(depth).join("/"));
      return verdict.ignored || (ignored && !verdict.unignored);
    }, false);
  }

  #remembered<T>(cache: Cache<T>, path: string, read: (stats: BigIntStats) => T | undefined): T | undefined {
    const now = Date.now();
    const stats = this.#stat(path);
    if (!stats?.isFile()) return undefined;
    const stamp = stampOf(stats);
    const known = cache.get(path);
    if (known?.stamp === stamp) return known.value;
    const value = unlessUnreadable(() => read(stats));
    if (hasSettled(stats, now)) cache.set(path, { stamp, value });
    return value;
  }

  #stat(path: string): BigIntStats | undefined {
    if (!isCitable(path)) return undefined;
    return unlessUnreadable(() => statSync(`${this.root}/${path}`, { bigint: true, throwIfNoEntry: false }));
  }

  #readHash(path: string, { size }: BigIntStats): string | undefined {
    const file = realpathSync(join(this.root, path));
    if (!isInside(this.root, file)) return undefined;
    if (size > MAX_HASHED_BYTES) return `${size} bytes`;
    const bytes = readFileSync(file);
    const isCrlfText = bytes.includes("\r\n") && !bytes.includes(0);
    return blobHash(isCrlfText ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes);
  }
}

/** Any word of a body is tried as a path, so every refusal of the file system is an ordinary answer. */
export function unlessUnreadable<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (errorCode(error)) return undefined;
    throw error;
  }
}
