import { isProse, isTest, languageOf } from "../file-kinds.js";
import type { Inventory } from "../inventory.js";
import { readStart } from "../read-start.js";
import { type Import, ImportResolver } from "./imports.js";
import { type Manifest, readManifests } from "./manifests.js";

export interface Source {
  path: string;
  imports: Import[];
  /** The word by which its opening comment retires it. */
  legacyMarker: string | undefined;
  /** Upper-case names with a string value. */
  constants: [name: string, value: string][];
}

/** What the project's scripts, Python files, manifests and pages say about each other. */
export interface SourceGraph {
  sources: Map<string, Source>;
  /** For each file, the others that import it. */
  importers: Map<string, Set<string>>;
  manifests: Manifest[];
  pages: Map<string, string>;
  /** Every source was read, so "nothing imports it" can be said. */
  isComplete: boolean;
  warnings: string[];
}

const MAX_SOURCES = 12_000;
const MAX_PAGES = 500;
const SOURCE_BYTES = 300_000;
const PAGE_BYTES = 100_000;
const CONSTANT = /^(?:export )?(?:const )?([A-Z][A-Z\d_]{2,})(?:: \w+)? ?= ?["']([^"'\n]{8,200})["']/gm;
const LEGACY = /^\s*(?:\/\/|\/?\*|#|""").*?\b(legacy|deprecated|obsolete|superseded|no longer used|do not use)\b/im;

export function readSourceGraph(inventory: Inventory): SourceGraph {
  const { root, live, all } = inventory;
  const paths = live.filter((path) => ["script", "python"].includes(languageOf(path) ?? ""));
  const manifests = readManifests(inventory);
  const resolver = new ImportResolver(all, manifests);
  const sources = new Map<string, Source>();
  const importers = new Map<string, Set<string>>();
  let cut = 0;
  for (const path of paths.slice(0, MAX_SOURCES).sort()) {
    const file = readStart(root, path, SOURCE_BYTES);
    if (!file) continue;
    if (file.isCut) cut++;
    const imports = resolver.importsOf(path, file.text);
    const constants = isTest(path) ? [] : [...file.text.matchAll(CONSTANT)].map(([, name, value]) => [name, value]);
    // A copy, because a slice would keep the whole file's text in memory.
    sources.set(
      path,
      structuredClone({ path, imports, constants, legacyMarker: LEGACY.exec(file.text.slice(0, 600))?.[1] }) as Source,
    );
    for (const { file: target } of imports) {
      if (target && target !== path) importers.set(target, (importers.get(target) ?? new Set<string>()).add(path));
    }
  }
  const prose = live.filter(isProse);
  const pages = new Map<string, string>();
  for (const path of prose.slice(0, MAX_PAGES)) {
    const page = readStart(root, path, PAGE_BYTES);
    if (page?.isCut) cut++;
    pages.set(path, page?.text ?? "");
  }
  const isComplete = paths.length <= MAX_SOURCES;
  const warnings = [
    ...(isComplete
      ? []
      : [
          `Imports were followed in ${MAX_SOURCES} of ${paths.length} sources, so nothing is reported as unused or untested.`,
        ]),
    ...(prose.length > MAX_PAGES ? [`Citations were checked in ${MAX_PAGES} of ${prose.length} pages.`] : []),
    ...(cut > 0 ? [`Large files of which only the start was checked for anomalies: ${cut}.`] : []),
  ];
  return { sources, importers, manifests, pages, isComplete, warnings };
}
