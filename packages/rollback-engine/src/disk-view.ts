import { lstatSync, readdirSync, type Stats } from "node:fs";
import { ancestorsOf, type BytePath, diskPaths } from "@turnal/checkpoint-store";
import { errorCode } from "@turnal/platform";

export type Occupant = "nothing" | "folder" | "file" | "other";

const folded = (path: BytePath): string => Buffer.from(path, "latin1").toString().normalize().toLowerCase();

/** The disk as it will be once a plan's deletions are done. It never looks through a link. */
export class DiskView {
  readonly #onDisk: (path: BytePath) => string | Buffer;
  readonly #deleted: Set<BytePath>;
  readonly #deletedByFolded: Map<string, BytePath>;
  readonly #occupants = new Map<BytePath, Occupant>();

  constructor(root: string, deleted: BytePath[]) {
    this.#onDisk = diskPaths(root);
    this.#deleted = new Set(deleted);
    this.#deletedByFolded = new Map(deleted.map((path) => [folded(path), path]));
  }

  /** What stands at a path. Something other than a folder further up counts as `other`. */
  occupantOf(path: BytePath): Occupant {
    for (const folder of ancestorsOf(path)) {
      const above = this.#look(folder);
      if (above !== "folder") return above === "nothing" ? "nothing" : "other";
    }
    return this.#look(path);
  }

  /** The folder and those beneath it, if the deletions leave nothing else in them. */
  emptiedFolders(top: BytePath): BytePath[] | undefined {
    const folders = [top];
    for (const folder of folders) {
      for (const name of this.#list(folder) ?? []) {
        const occupant = this.#look(`${folder}/${name}`);
        if (occupant === "folder") folders.push(`${folder}/${name}`);
        else if (occupant !== "nothing") return undefined;
      }
    }
    return folders.every((folder) => this.#list(folder)) ? folders : undefined;
  }

  #list(folder: BytePath): BytePath[] | undefined {
    try {
      return readdirSync(this.#onDisk(folder), "latin1");
    } catch {
      return undefined;
    }
  }

  #look(path: BytePath): Occupant {
    const occupant = this.#occupants.get(path) ?? this.#lookOnDisk(path);
    this.#occupants.set(path, occupant);
    return occupant;
  }

  #lookOnDisk(path: BytePath): Occupant {
    if (this.#deleted.has(path)) return "nothing";
    let stats: Stats;
    try {
      stats = lstatSync(this.#onDisk(path));
    } catch (error) {
      return errorCode(error) === "ENOENT" ? "nothing" : "other";
    }
    if (stats.isDirectory()) return "folder";
    // Where case does not count, `Readme` finds the `README` that is about to go.
    const twin = this.#deletedByFolded.get(folded(path));
    if (twin && stats.nlink === 1 && lstatSync(this.#onDisk(twin), { throwIfNoEntry: false })?.ino === stats.ino) {
      return "nothing";
    }
    return stats.isFile() || stats.isSymbolicLink() ? "file" : "other";
  }
}
