import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@tooling/testing";
import { openStore } from "../src/index.js";

export const HANDOFF = "# Handoff\n\nStatus: current\n";
export const HANDOFF_REVISION = "1f99b2b29eb5558b";

export function sampleDocument() {
  const stages = [
    { id: "project.handoff", title: "Handoff", body: HANDOFF },
    { id: "project.deploy", title: "Deploy", body: "# Deploy\n\n## Steps\n\nTag it.\n\n## Unknowns\n\nNone.\n" },
  ];
  const currents = [
    { id: "project", name: "Project", blurb: "", stages },
    { id: "past", name: "Past", blurb: "", stages: [] },
  ];
  return { title: "Sample", subtitle: "", version: 1, currents };
}

export const asFile = (document) => `${JSON.stringify(document, null, 2)}\n`;

export function sampleStore(content = asFile(sampleDocument()), otherFiles = {}) {
  const root = scratchDir({ ".turritopsis/stages.json": content, ...otherFiles });
  const path = (name) => join(root, ".turritopsis", name);
  return {
    root,
    path,
    store: openStore({ cwd: root }),
    onDisk: (name = "stages.json") => readFileSync(path(name), "utf8"),
  };
}
