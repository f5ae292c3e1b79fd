import { basename } from "node:path";
import type { Redactor } from "@turnal/redaction";
import { type Inventory, largest } from "./inventory.js";
import { charactersOf, EVIDENCE_ROLES, gatherMaterials, type Material } from "./materials.js";
import type { Area } from "./spread.js";
import { mapStructure, type StructureCoverage } from "./structure-map.js";

/** scan-evidence.json */
export interface Evidence {
  root_name: string;
  tree: string[];
  /** How many files the tree is a sample of. */
  eligible_files: number;
  areas: Area[];
  evidence_roles: Record<string, string>;
  materials: Material[];
  structure_map: string;
  structure_coverage: StructureCoverage;
  scan_warnings: string[];
  sediment: {
    note: string;
    total_files: number;
    retired_areas: [string, number][];
    dated_copies: number;
    dated_copy_samples: string[];
  };
}

const TREE_FILES = 3000;
const TEXT_CHARACTERS = 70_000;
const SAMPLES = 12;

export function gatherEvidence(inventory: Inventory, redactor: Redactor): Evidence {
  const { root, live, areas, withheld, foreign, buried, leftovers, clusters } = inventory;
  // The budget gives way before any area goes unseen.
  const tree = live.slice(0, Math.max(TREE_FILES, areas.length)).sort();
  const { materials, warnings } = gatherMaterials(inventory, redactor);
  const structure = mapStructure(inventory, TEXT_CHARACTERS - charactersOf(materials));
  const repeats = [...clusters.values()].flat().length - clusters.size;
  const notices: [unknown, string][] = [
    [live.length === 0, "No files were found. Check the folder and its ignore rules."],
    [
      tree.length < live.length,
      `The tree lists ${tree.length} of ${live.length} files, spread over all ${areas.length} areas.`,
    ],
    [withheld.length, `Files withheld because they may hold secrets: ${withheld.length}.`],
    [foreign.length, `Dependency, build and lock files left out: ${foreign.length}.`],
    [repeats, `Files left out because a newer one has the same name but for its numbers: ${repeats}.`],
    [buried.size > SAMPLES || leftovers.length > SAMPLES, `The sediment lists show ${SAMPLES} entries each.`],
  ];
  return {
    root_name: basename(root),
    tree,
    eligible_files: live.length,
    areas,
    evidence_roles: EVIDENCE_ROLES,
    materials,
    structure_map: redactor.mask(structure.map),
    structure_coverage: structure.coverage,
    scan_warnings: [...notices.flatMap(([applies, text]) => (applies ? text : [])), ...warnings, ...structure.warnings],
    sediment: {
      note: "Retired folders and leftover copies. They were not read, and say nothing about the present.",
      total_files: [...buried.values()].flat().length + leftovers.length,
      retired_areas: largest(buried, SAMPLES),
      dated_copies: leftovers.length,
      dated_copy_samples: leftovers.slice(0, SAMPLES),
    },
  };
}
