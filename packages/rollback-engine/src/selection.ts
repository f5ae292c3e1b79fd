import { ancestorsOf, type BytePath } from "@turnal/checkpoint-store";

/** Which paths a restore may touch. */
export interface Selection {
  includes(path: BytePath): boolean;
  /** Asked for by name, which outweighs the usual reasons to leave a path alone. */
  names(path: BytePath): boolean;
}

/** Whether the path, or a folder above it, is among `paths`. */
export function isWithin(paths: { has(path: BytePath): boolean; size: number }, path: BytePath): boolean {
  return paths.size > 0 && (paths.has(path) || ancestorsOf(path).some((folder) => paths.has(folder)));
}

/** Files or folders that a user named. With none, or with the root, it is the whole workspace. */
export function selectBeneath(paths: BytePath[]): Selection {
  const named = new Set(paths);
  const everything = named.size === 0 || named.has("");
  return { includes: (path) => everything || isWithin(named, path), names: (path) => isWithin(named, path) };
}

/** The paths of an interrupted restore, and nothing that has appeared beside or beneath them since. */
export function selectExactly(paths: BytePath[]): Selection {
  const exact = new Set(paths);
  return { includes: (path) => exact.has(path), names: (path) => exact.has(path) };
}
