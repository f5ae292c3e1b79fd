import { ancestorsOf, type BytePath } from "./byte-path.js";
import type { Manifest } from "./manifest.js";
import { Surface } from "./surface/surface.js";

const surfaces = new WeakMap<Manifest, Surface>();

function surfaceOf(manifest: Manifest): Surface {
  const surface = surfaces.get(manifest) ?? new Surface(manifest.rules);
  surfaces.set(manifest, surface);
  return surface;
}

export function wasDenied(manifest: Manifest, path: BytePath): boolean {
  return surfaceOf(manifest).denies(path);
}

/** Whether a file at this path would have been left out. If so, its absence from the tree says nothing. */
export function wasLeftOut(manifest: Manifest, path: BytePath): boolean {
  const { skipped, named, ignoreFiles } = manifest;
  if ([path, ...ancestorsOf(path)].some((entry) => skipped.has(entry)) || wasDenied(manifest, path)) return true;
  return !named.has(path) && surfaceOf(manifest).ignores(path, ignoreFiles);
}
