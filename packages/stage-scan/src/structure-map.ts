import { languageOf } from "./file-kinds.js";
import type { Inventory } from "./inventory.js";
import { outline } from "./outline.js";
import { readStart } from "./read-start.js";
import { spreadOverAreas } from "./spread.js";

export interface StructureCoverage {
  files_mapped: number;
  files_skipped: number;
  chars: number;
  code_files_found: number;
  areas_mapped: number;
  areas_with_code: number;
}

const MAX_DECLARATIONS = 40;
const READ_BYTES = 200_000;
/** However many files there are, each keeps room for a few names, unless that would leave an area out. */
const SHORTEST_SHARE = 150;

/** One line of declarations for each source file, as far as `budget` characters go. */
export function mapStructure(
  { root, live, areas }: Inventory,
  budget: number,
): { map: string; coverage: StructureCoverage; warnings: string[] } {
  const isCode = (path: string): boolean => languageOf(path) !== undefined;
  const areaPaths = new Set(areas.filter((area) => area.code_files > 0).map((area) => area.path));
  const { order } = spreadOverAreas(live.filter(isCode).sort(), areaPaths);
  const lines: string[] = [];
  let [chars, shortened] = [0, 0];
  for (const [at, path] of order.entries()) {
    const fairShare = Math.max((2 * (budget - chars)) / (order.length - at), SHORTEST_SHARE);
    const share = at < areaPaths.size ? Math.min(fairShare, (budget - chars) / (areaPaths.size - at)) : fairShare;
    const source = readStart(root, path, READ_BYTES);
    const { line, isWhole } = fitLine(path, outline(path, source?.text ?? ""), share - 1);
    if (chars + line.length >= budget) break;
    if (!isWhole || source?.isCut) shortened++;
    lines.push(line);
    chars += line.length + 1;
  }
  const coverage = {
    files_mapped: lines.length,
    files_skipped: order.length - lines.length,
    chars,
    code_files_found: order.length,
    areas_mapped: Math.min(lines.length, areaPaths.size),
    areas_with_code: areaPaths.size,
  };
  const warnings = [
    ...(coverage.files_skipped > 0
      ? [
          `The structure map outlines ${lines.length} of ${order.length} code files, from ${coverage.areas_mapped} of ${areaPaths.size} areas.`,
        ]
      : []),
    ...(shortened > 0 ? [`Outlines shortened in the structure map: ${shortened}.`] : []),
  ];
  return { map: lines.sort().join("\n"), coverage, warnings };
}

function fitLine(path: string, declarations: string[], share: number): { line: string; isWhole: boolean } {
  // Types say more about a file than its first few functions.
  const ranked = declarations.toSorted((a, b) => Number(a.endsWith(")")) - Number(b.endsWith(")")));
  for (let count = Math.min(ranked.length, MAX_DECLARATIONS); ; count--) {
    const rest = count < ranked.length ? [`+${ranked.length - count}`] : [];
    const line = ranked.length > 0 ? `${path}: ${[...ranked.slice(0, count), ...rest].join(", ")}` : path;
    if (line.length <= share || count === 0) return { line, isWhole: rest.length === 0 };
  }
}
