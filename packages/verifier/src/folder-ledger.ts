import { chmodSync, lstatSync, readdirSync, type Stats, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type BytePath, diskPaths } from "@turnal/checkpoint-store";
import { removeTree } from "@turnal/platform";

interface Listing {
  ino: number;
  mode: number;
  files: Map<BytePath, string | Buffer>;
  folders: Map<BytePath, Listing>;
}

/**
 * Knows what a folder held when it was sealed, and takes out all that was added or changed since. It goes by change
 * times, which no program can set back, so it reads no file and lists only the folders that changed.
 */
export class FolderLedger {
  readonly #onDisk: (path: BytePath) => string | Buffer;
  readonly #clockFile: string;
  #root: Listing | undefined;
  #sealedAt = Number.NEGATIVE_INFINITY;

  /** `clockFile` lies outside the folder, on the same file system. */
  constructor(folder: string, clockFile: string) {
    this.#onDisk = diskPaths(folder);
    this.#clockFile = clockFile;
  }

  /** Accepts the folder as it is. After the first time, name the paths that were added or removed. */
  async seal(touched: BytePath[] = []): Promise<void> {
    const sealedAt = this.#now();
    const stale = new Set<BytePath>([""]);
    for (const path of touched) {
      stale.add(`${path}/`);
      for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) stale.add(path.slice(0, end + 1));
    }
    this.#root = this.#list("", this.#root, stale);
    this.#sealedAt = sealedAt;
    // A change within the same tick of the file system's clock would go unseen.
    while (this.#now() <= sealedAt) await sleep(1);
  }

  /** Removes what is new or changed. Gives the sealed files that are now missing, and the folders that it found gone or replaced. */
  sweep(): { missing: BytePath[]; lostFolders: BytePath[] } {
    const missing: BytePath[] = [];
    const lostFolders: BytePath[] = [];
    const lose = (folder: BytePath, { files, folders }: Listing): void => {
      lostFolders.push(folder.slice(0, -1));
      for (const name of files.keys()) missing.push(folder + name);
      for (const [name, inner] of folders) lose(`${folder}${name}/`, inner);
    };
    const visit = (folder: BytePath, listing: Listing, stats: Stats): void => {
      if (stats.ctimeMs > this.#sealedAt) {
        if (stats.mode !== listing.mode) chmodSync(this.#onDisk(folder), listing.mode);
        for (const name of readdirSync(this.#onDisk(folder), "latin1")) {
          if (!listing.files.has(name) && !listing.folders.has(name)) removeTree(this.#onDisk(folder + name));
        }
      }
      for (const [name, path] of listing.files) {
        if ((lstatSync(path, NO_THROW)?.ctimeMs ?? Number.POSITIVE_INFINITY) <= this.#sealedAt) continue;
        removeTree(path);
        missing.push(folder + name);
      }
      for (const [name, inner] of listing.folders) {
        const found = lstatSync(this.#onDisk(folder + name), NO_THROW);
        if (found?.isDirectory() && found.ino === inner.ino) visit(`${folder}${name}/`, inner, found);
        else {
          removeTree(this.#onDisk(folder + name));
          lose(`${folder}${name}/`, inner);
          listing.folders.delete(name);
        }
      }
    };
    visit("", this.#root as Listing, lstatSync(this.#onDisk("")));
    return { missing, lostFolders };
  }

  #list(folder: BytePath, known: Listing | undefined, stale: Set<BytePath>): Listing {
    if (known && !stale.has(folder)) return known;
    const { ino, mode } = lstatSync(this.#onDisk(folder));
    const listing: Listing = { ino, mode, files: new Map(), folders: new Map() };
    for (const entry of readdirSync(this.#onDisk(folder), { encoding: "latin1", withFileTypes: true })) {
      const { name } = entry;
      if (entry.isDirectory())
        listing.folders.set(name, this.#list(`${folder}${name}/`, known?.folders.get(name), stale));
      else listing.files.set(name, this.#onDisk(folder + name));
    }
    return listing;
  }

  #now(): number {
    writeFileSync(this.#clockFile, "tick", { flag: "a" });
    return statSync(this.#clockFile).ctimeMs;
  }
}

const NO_THROW = { throwIfNoEntry: false } as const;
