import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { figure, medianOf, round, run, timed } from "./measure.js";
import { writeSourceTree } from "./source-tree.js";

const CLI = fileURLToPath(new URL("../../../apps/turritopsis/dist/turritopsis.js", import.meta.url));
const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

/** `turritopsis scan` against a first `git add -A` of the same tree, both with a warm page cache. */
export function benchScan(files: number): void {
  const root = mkdtempSync(join(tmpdir(), "scan-bench-"));
  try {
    const packages = new Set(writeSourceTree(root, files).map((path) => path.split("/", 2).join("/")));
    for (const folder of packages) writeFileSync(join(root, folder, "package.json"), "{}\n");
    run(root, "git", ["init", "-q"]);
    console.log(`\nTurritopsis scan of ${files} files (load average ${round(loadavg()[0] ?? 0)})`);
    let peakKilobytes = 0;
    const scan = medianOf(3, () => {
      const output = run(root, process.execPath, ["--import", PRINT_PEAK_MEMORY, CLI, "scan", "--refresh"]);
      peakKilobytes = Math.max(peakKilobytes, Number(output.trim().split("\n").at(-1)));
    });
    const resumed = medianOf(3, () => run(root, process.execPath, [CLI, "scan"]));
    const add = timed(() => run(root, "git", ["add", "-A"]));
    figure("first git add -A", add, "ms");
    figure("scan", scan, "ms");
    figure("scan, resumed", resumed, "ms");
    figure("scan / git add -A", scan / add, "", { atMost: 0.5 });
    figure("scan's peak memory", (peakKilobytes * 1024) / 1e6, "MB", { atMost: 400 });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
