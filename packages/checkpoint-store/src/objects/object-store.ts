import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { AppError, flushFiles, unlessMissing } from "@turnal/platform";
import { deflate, PiecewiseDeflate } from "./deflate.js";
import { type ObjectType, objectHash, objectHeader } from "./object-id.js";
import { idsOfPackIndex, packIndexHas } from "./pack-index.js";
import { PackWriter } from "./pack-writer.js";
import { removeAbandonedFiles, temporaryPath } from "./temporary-files.js";

/** Writes Git objects in this process, because starting Git costs more than a whole snapshot may. */
export class ObjectStore {
  readonly folder: string;
  readonly #packFolder: string;
  #packIndexes = new Map<string, Buffer | undefined>();
  #packStamp: number | undefined;
  #openPack: PackWriter | undefined;
  #unflushed = new Set<string>();

  constructor(gitFolder: string) {
    this.folder = join(gitFolder, "objects");
    this.#packFolder = join(this.folder, "pack");
  }

  /** Notices packs that others have added or removed. */
  refresh(): void {
    const stamp = statSync(this.#packFolder).ctimeMs;
    if (stamp === this.#packStamp) return;
    const names = readdirSync(this.#packFolder);
    const indexes = names.filter((name) => name.endsWith(".idx") && names.includes(name.replace(/idx$/, "pack")));
    const load = (name: string): Buffer | undefined =>
      unlessMissing(() => idsOfPackIndex(readFileSync(join(this.#packFolder, name))));
    this.#packIndexes = new Map(indexes.map((name) => [name, this.#packIndexes.get(name) ?? load(name)]));
    // A folder changed within this clock tick may change again unnoticed.
    this.#packStamp = Date.now() - stamp > 2000 ? stamp : undefined;
  }

  has(id: string): boolean {
    // An empty file is what a power cut leaves of an object that was never flushed.
    return this.#isPacked(id) || Boolean(statSync(this.#loosePath(id), { throwIfNoEntry: false })?.size);
  }

  write(type: ObjectType, data: Uint8Array): string {
    const id = objectHash(type, data.length).update(data).digest("hex");
    if (this.#openPack) {
      // A second copy of a loose object costs less than asking the disk about each file.
      if (!this.#isPacked(id) && !this.#openPack.has(id)) this.#openPack.add(id, type, data);
    } else if (!this.has(id)) {
      const temporary = temporaryPath(this.folder);
      try {
        const compressed = deflate(Buffer.concat([objectHeader(type, data.length), data]));
        writeFileSync(temporary, compressed, { flag: "wx", mode: 0o400 });
        this.#publish(temporary, id);
      } catch (error) {
        rmSync(temporary, { force: true });
        throw error;
      }
    }
    return id;
  }

  /** Stores a blob without holding it in memory. Gives `undefined` if the pieces do not add up to `size`. */
  async writeLargeBlob(size: number, pieces: AsyncIterable<Uint8Array>): Promise<string | undefined> {
    removeAbandonedFiles(this.folder);
    const temporary = temporaryPath(this.folder);
    const fd = openSync(temporary, "wx", 0o400);
    try {
      const hash = objectHash("blob", size);
      const stream = new PiecewiseDeflate((bytes) => writeFileSync(fd, bytes));
      stream.push(objectHeader("blob", size));
      let seen = 0;
      for await (const piece of pieces) {
        hash.update(piece);
        stream.push(piece);
        seen += piece.length;
      }
      stream.end();
      if (seen !== size) return undefined;
      const id = hash.digest("hex");
      if (!this.has(id)) this.#publish(temporary, id);
      return id;
    } finally {
      closeSync(fd);
      rmSync(temporary, { force: true });
    }
  }

  /** Collects what `work` writes in one pack. If it throws, none of that is stored. */
  async inPack(work: () => Promise<void>): Promise<void> {
    removeAbandonedFiles(this.folder);
    const pack = new PackWriter(this.folder);
    this.#openPack = pack;
    try {
      await work();
    } catch (error) {
      pack.discard();
      throw error;
    } finally {
      this.#openPack = undefined;
    }
    pack.finish();
    this.#unflushed.add(this.#packFolder);
    this.refresh();
  }

  /** Flushes the objects written so far. */
  async flush(): Promise<void> {
    const paths = this.#unflushed;
    this.#unflushed = new Set();
    await flushFiles(paths);
  }

  /** Refuses work that would leave less free than `floorMb`, or than a twentieth of a small disk. */
  requireSpace(bytes: number, floorMb: number): void {
    const { bavail, blocks, bsize } = statfsSync(this.folder);
    const floor = Math.min(floorMb * 1e6, (blocks * bsize) / 20);
    if (blocks === 0 || bavail * bsize - bytes >= floor) return;
    const megabytes = (count: number): string => `${Math.ceil(count / 1e6)} MB`;
    throw new AppError(
      "disk-full",
      `The disk has ${megabytes(bavail * bsize)} free. Turnal needs up to ${megabytes(bytes)} and leaves ${megabytes(floor)} unused.`,
      { hint: "Free some space, add large folders to .gitignore, or lower snapshot.min_free_mb." },
    );
  }

  #isPacked(id: string): boolean {
    if (this.#packIndexes.size === 0) return false;
    const bytes = Buffer.from(id, "hex");
    for (const index of this.#packIndexes.values()) if (index && packIndexHas(index, bytes)) return true;
    return false;
  }

  #loosePath(id: string): string {
    return `${this.folder}/${id.slice(0, 2)}/${id.slice(2)}`;
  }

  #publish(temporary: string, id: string): void {
    const path = this.#loosePath(id);
    // Packing removes folders that it has emptied, at any moment.
    while (unlessMissing(() => renameSync(temporary, path) ?? true) === undefined) {
      statSync(temporary);
      mkdirSync(dirname(path), { recursive: true });
    }
    this.#unflushed.add(path).add(dirname(path));
  }
}
