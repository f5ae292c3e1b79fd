import type { Finding } from "./finding.js";
import type { SourceGraph } from "./source-graph.js";

/** Loops among the imports that run at load time. No file appears in two, so one tangle is one finding. */
export function importCycles({ sources }: SourceGraph): Finding[] {
  const targetsOf = (path: string): string[] =>
    sources
      .get(path)
      ?.imports.flatMap(({ file, eager }) =>
        file && eager && file !== path && !file.endsWith("__init__.py") ? file : [],
      ) ?? [];
  const findings: Finding[] = [];
  const seen = new Set<string>();
  const reported = new Set<string>();
  // Depth first with a stack of its own: an import chain can be longer than the call stack.
  const trail: { path: string; targets: string[] }[] = [];
  const depths = new Map<string, number>();
  const enter = (path: string): void => {
    seen.add(path);
    depths.set(path, trail.length);
    trail.push({ path, targets: targetsOf(path) });
  };
  for (const start of sources.keys()) {
    if (!seen.has(start)) enter(start);
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const target = step.targets.pop();
      if (target === undefined) {
        depths.delete(step.path);
        trail.pop();
      } else if (!seen.has(target)) enter(target);
      else if (depths.has(target) && !reported.has(target) && !reported.has(step.path)) {
        const cycle = trail.slice(depths.get(target)).map(({ path }) => path);
        if (cycle.some((path) => reported.has(path))) continue;
        for (const path of cycle) reported.add(path);
        const summary = `${target} imports itself through a loop of ${cycle.length} files.`;
        findings.push({ kind: "import_cycle", summary, evidence: { cycle, length: cycle.length } });
      }
    }
  }
  return findings;
}
