import { depthOf, folderOf, isEntryPoint, isManifest, isTest, languageOf } from "./file-kinds.js";

/** A package, or what is left of a top-level folder. The project's top is `.`. */
export interface Area {
  path: string;
  files: number;
  code_files: number;
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first of each list, then the second of each, and so on. */
export function interleave<T>(lists: T[][]): T[] {
  const result: T[] = [];
  for (let at = 0, open = lists; open.length > 0; at++) {
    open = open.filter((list) => at < list.length);
    for (const list of open) result.push(list[at] as T);
  }
  return result;
}

/** Orders paths so that any budget reaches every area before it goes deeper into one, and likewise its folders. */
export function spreadOverAreas(
  paths: string[],
  packages: Set<string> = packagesOf(paths),
): { order: string[]; areas: Area[] } {
  const areaOf = (folder: string): string =>
    packages.has(folder) || !folder.includes("/") ? folder : areaOf(folderOf(folder));
  const byArea = [...groupBy(groupBy(paths, folderOf), ([folder]) => areaOf(folder))];
  const members = byArea
    .sort(([a], [b]) => depthOf(a) - depthOf(b))
    .map(([area, folders]) => ({ area, files: spreadOverFolders(area, folders) }));
  return {
    order: interleave(members.map(({ files }) => files)),
    areas: members.map(({ area, files }) => ({
      path: area || ".",
      files: files.length,
      code_files: files.filter(languageOf).length,
    })),
  };
}

function packagesOf(paths: string[]): Set<string> {
  return new Set(paths.filter((path) => isManifest(path) && !/(?:fixtures?|testdata)_*\//.test(path)).map(folderOf));
}

function spreadOverFolders(area: string, folders: [string, string[]][]): string[] {
  const branchOf = (folder: string): string => folder.slice(area.length + 1).split("/", 1)[0] as string;
  const branches = groupBy(folders, ([folder]) => branchOf(folder));
  const order = interleave(
    [...branches.values()].map((branch) =>
      interleave(branch.sort(([a], [b]) => depthOf(a) - depthOf(b)).map(([, files]) => tellingFirst(files))),
    ),
  );
  const tests = groupBy(order, isTest);
  return [...(tests.get(false) ?? []), ...(tests.get(true) ?? [])];
}

function tellingFirst(files: string[]): string[] {
  const ranks = groupBy(files, (path) => {
    if (isManifest(path) || /(?:^|\/)README[^/]*$/i.test(path)) return 0;
    return languageOf(path) ? (isEntryPoint(path) ? 1 : 2) : 3;
  });
  return ([0, 1, 2, 3] as const).flatMap((rank) => ranks.get(rank) ?? []);
}
