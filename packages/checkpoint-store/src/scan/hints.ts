import type { BytePath } from "../byte-path.js";

/** The places where something may have changed, as a tree of names. */
export class Hints {
  readonly children = new Map<BytePath, Hints>();
  /** This path itself was reported. If it is a folder, it may have been replaced with all that is in it. */
  reported = false;
  /** This folder may have gained or lost names. */
  relist = false;

  /** The node for a path, made if need be. The empty path is the root. */
  at(path: BytePath): Hints {
    let node: Hints = this;
    for (const name of namesOf(path)) {
      const child = node.children.get(name) ?? new Hints();
      node.children.set(name, child);
      node = child;
    }
    return node;
  }

  /** Whether the path, a folder above it, or a name directly in it was reported. */
  touches(path: BytePath): boolean {
    let node: Hints | undefined = this;
    for (const name of namesOf(path)) {
      node = node.children.get(name);
      if (!node || node.reported) return node !== undefined;
    }
    return [...node.children.values()].some((child) => child.reported);
  }
}

function namesOf(path: BytePath): BytePath[] {
  return path.split("/").filter(Boolean);
}
