import { posix } from "node:path";
import { citedPaths, looksLikeFile, ProjectFiles } from "@turritopsis/stage-store";
import { folderOf, isTest, nameOf } from "../file-kinds.js";
import type { Inventory } from "../inventory.js";
import { groupBy } from "../spread.js";
import type { Finding } from "./finding.js";
import type { SourceGraph } from "./source-graph.js";

/** Such pages speak of files that do not exist yet, or no longer. */
const NOT_THE_PRESENT =
  /(?:^|[/_.-])(?:plans?|drafts?|proposals?|rfcs?|roadmap|todo|changelog|changes|history|news|releases?|skills)(?:[/_.-]|$)/i;

export function brokenCitations({ root, all }: Inventory, { pages }: SourceGraph): Finding[] {
  const files = new ProjectFiles(root);
  const byName = pages.size > 0 ? groupBy(all, nameOf) : new Map<string, string[]>();
  return [...pages].flatMap(([document, text]): Finding[] => {
    if (NOT_THE_PRESENT.test(document) || isTest(document)) return [];
    const cited = citedPaths(text.replace(/^```[\s\S]*?(?:^```|(?![\s\S]))/gm, ""), root).filter((path) => {
      if (path.includes("node_modules/")) return false;
      if (!looksLikeFile(path) || byName.get(nameOf(path))?.some((file) => `/${file}`.endsWith(`/${path}`)))
        return false;
      // A path whose first folder is not here belongs to some other project, such as the reader's.
      const bases = ["", folderOf(document)].filter((base) =>
        files.exists(posix.join(base, path.split("/")[0] as string)),
      );
      return (
        bases.length > 0 &&
        bases.map((base) => posix.join(base, path)).every((place) => !files.exists(place) && !files.isIgnored(place))
      );
    });
    const summary = `${document} cites ${cited.slice(0, 3).join(", ")}${cited.length > 3 ? " and more" : ""}, which the project does not hold.`;
    return cited.length > 0 ? [{ kind: "prose_cites_missing_path", summary, evidence: { document, cited } }] : [];
  });
}
