import { MASK, type Redactor } from "@turnal/redaction";
import { sliceWhole } from "@turritopsis/stage-store";
import { depthOf, isManifest, isProse, isTest } from "./file-kinds.js";
import type { Inventory } from "./inventory.js";
import { readStart } from "./read-start.js";
import { groupBy, interleave } from "./spread.js";

export const EVIDENCE_ROLES = {
  orientation: "What the project says that it is: READMEs, architecture notes and other pages",
  manifest: "What it is built from: package manifests, build files, containers and CI",
  convention: "How people and agents are asked to work in it",
  history: "What was decided or changed. It may no longer be true",
};

type Role = keyof typeof EVIDENCE_ROLES;

export interface Material {
  role: Role;
  path: string;
  content: string;
  truncated?: true;
}

const ROLE_BUDGETS: Record<Role, number> = { orientation: 9000, manifest: 5000, convention: 4000, history: 5000 };
const TOP_UP_TO = 20_000;
const MAX_FILES = 40;
const FILE_CHARACTERS = 4000;
const SMALLEST_PIECE = 400;
const LEADING = /(?:^|\/)(?:README|ARCHITECTURE|DESIGN|AGENTS|CLAUDE)[^/]*$/i;

function roleOf(path: string): Role | undefined {
  if (
    isManifest(path) ||
    /(?:^|\/)(?:Makefile|CMakeLists\.txt|Dockerfile|justfile|(?:docker-)?compose\.ya?ml|pnpm-workspace\.yaml|requirements\.txt|\.gitlab-ci\.yml)$|^\.github\/workflows\/|^\.ci\//.test(
      path,
    )
  ) {
    return "manifest";
  }
  if (/(?:^|\/)(?:CHANGELOG|CHANGES|HISTORY|NEWS)(?:\.(?:md|rst|txt))?$/i.test(path)) return "history";
  if (!isProse(path) || /^\.(?:claude|agents)\/skills\//.test(path)) return undefined;
  if (
    /(?:^|\/)(?:AGENTS|CLAUDE|GEMINI|CONTRIBUTING|DEVELOP\w*|SECURITY|STYLE\w*|copilot-instructions)\.\w+$/i.test(path)
  )
    return "convention";
  return /(?:^|\/)(?:adrs?|decisions?|rfcs?|postmortems?|\.changeset)[/.]/i.test(path) ? "history" : "orientation";
}

/** The starts of the documents that say most about the project, with secrets masked. */
export function gatherMaterials(
  { root, live }: Inventory,
  redactor: Redactor,
): { materials: Material[]; warnings: string[] } {
  const byRole = groupBy(live, roleOf);
  const candidates = (Object.keys(ROLE_BUDGETS) as Role[]).map((role) => {
    const rank = (path: string): number => depthOf(path) - (LEADING.test(path) ? 1.5 : 0) + (isTest(path) ? 10 : 0);
    const ranked = (byRole.get(role) ?? []).map((path) => ({ role, path, rank: rank(path) }));
    return ranked.sort((a, b) => a.rank - b.rank);
  });
  const taken = new Map<string, Material>();
  const fill = (queue: { role: Role; path: string }[], budget: number): void => {
    let room = budget;
    for (const [at, { role, path }] of queue.entries()) {
      if (room < SMALLEST_PIECE || taken.size >= MAX_FILES) return;
      const file = taken.has(path) ? undefined : readStart(root, path, 64_000);
      if (!file?.text.trim()) continue;
      // A file leaves at least half of the room to those behind it.
      const length = Math.min(FILE_CHARACTERS, at < queue.length - 1 ? Math.max(SMALLEST_PIECE, room >> 1) : room);
      const content = sliceWhole(redactor.maskStart(file.text, length), 0, Number.POSITIVE_INFINITY);
      taken.set(path, { role, path, content, ...(file.text.length > length && { truncated: true }) });
      room -= content.length;
    }
  };
  for (const queue of candidates) if (queue[0]) fill(queue, ROLE_BUDGETS[queue[0].role]);
  fill(interleave(candidates), TOP_UP_TO - charactersOf([...taken.values()]));

  const materials = [...taken.values()];
  const total = candidates.flat().length;
  const naming = (what: string, some: Material[]): string[] =>
    some.length > 0 ? [`${what}: ${some.map(({ path }) => path).join(", ")}.`] : [];
  const warnings = [
    ...(materials.length < total
      ? [`The materials hold ${materials.length} of ${total} documents and manifests.`]
      : []),
    ...naming(
      "Only the start is included of",
      materials.filter(({ truncated }) => truncated),
    ),
    ...naming(
      "Secrets were masked in",
      materials.filter(({ content }) => content.includes(MASK)),
    ),
  ];
  return { materials, warnings };
}

export function charactersOf(materials: Material[]): number {
  return materials.reduce((sum, { content }) => sum + content.length, 0);
}
