import { readSourceGraph } from "./anomalies/source-graph.js";
import { isEntryPoint, isTest, nameOf, originalOf, stemOf } from "./file-kinds.js";
import { largest, type ScanOptions, takeInventory } from "./inventory.js";

/** What could mislead a newcomer. */
export interface Survey {
  live_files: number;
  buried_files: number;
  buried_areas: [string, number][];
  stale_copies: number;
  /** Live files with a leftover copy beside them. */
  shadowed_originals: string[];
  generated_clusters: [string, number][];
  unreferenced_sources: string[];
  warnings: string[];
}

const LISTED = 10;
/** Started by a tool or a framework, which needs no import. */
const RUN_BY_NAME =
  /(?:^|\/)(?:bin|scripts?|examples?|migrations|pages|routes|app|docs?)\/|\.(?:config|stories|d)\.\w+$|(?:^|\/)(?:\.[^/]+|setup\.py|manage\.py)$|\.pyi$/;

/** Writes nothing. */
export async function surveyProject(folder: string, options: ScanOptions = {}): Promise<Survey> {
  const inventory = await takeInventory(folder, options);
  const { live, buried, leftovers, clusters, all } = inventory;
  const { sources, importers, manifests, pages, isComplete, warnings } = readSourceGraph(inventory);
  const named = new Set(
    [...manifests.map(({ text }) => text), ...pages.values()].flatMap((text) => text.match(/[\w-]+\.\w+/g) ?? []),
  );
  const isUnreferenced = (path: string): boolean =>
    !(importers.has(path) || isTest(path) || isEntryPoint(path) || RUN_BY_NAME.test(path)) &&
    ![nameOf(path), `${stemOf(path)}.js`].some((name) => named.has(name));
  const shadowed = [...new Set(leftovers.map((path) => originalOf(path) as string))].filter((path) => all.has(path));
  const isCut = Math.max(buried.size, shadowed.length, clusters.size) > LISTED;
  return {
    live_files: live.length,
    buried_files: [...buried.values()].flat().length,
    buried_areas: largest(buried, LISTED),
    stale_copies: leftovers.length,
    shadowed_originals: shadowed.slice(0, LISTED),
    generated_clusters: largest(clusters, LISTED),
    unreferenced_sources: isComplete ? [...sources.keys()].filter(isUnreferenced) : [],
    warnings: [...warnings, ...(isCut ? [`Areas, originals and clusters are cut to ${LISTED} each.`] : [])],
  };
}
