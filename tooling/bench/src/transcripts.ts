import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { figure, round, timed } from "./measure.js";
import { withProject } from "./project.js";
import { seeded, sourceText } from "./source-tree.js";
import { timedCommand } from "./timed-command.js";

const FIXTURE = new URL("../../../packages/adapters-claude/test/fixtures/full.transcript.jsonl", import.meta.url);

/** Imports one Claude Code session, made of a recorded one repeated with new ids. */
export async function benchTranscripts(megabytes: number): Promise<void> {
  for (const resultBytes of [0, 20_000]) {
    await withProject(100, async (project) => {
      console.log(
        `\nImport, ${megabytes} MB, ${resultBytes ? "with 20 KB of source in each tool result" : "of short rows"}`,
      );
      project.turnal("init", "--agent", "none");
      const home = process.env.HOME as string;
      const path = join(home, ".claude/projects", project.root.replace(/[^a-zA-Z0-9]/g, "-"), "session.jsonl");
      const result = JSON.stringify(sourceText(seeded(1), resultBytes)).slice(1, -1);
      const rows = readFileSync(FIXTURE, "utf8")
        .replaceAll("/workspace", project.root)
        .replace(/"type":"tool_result","content":"/g, (start) => start + (resultBytes ? result : ""));
      mkdirSync(dirname(path), { recursive: true });
      for (let copy = 0; copy * rows.length < megabytes * 1e6; copy++) {
        appendFileSync(path, rows.replace(/msg_mock_|toolu_|"uuid":"|[pP]romptId":"/g, `$&${copy}-`));
      }
      const size = statSync(path).size / 1e6;
      const { seconds, megabytes: peak } = timedCommand(project.root, "import");
      const milliseconds = seconds * 1000;
      figure("Time for 50 MB", (milliseconds / size) * 50, "ms", {
        atMost: 1000,
        note: `${round((size / milliseconds) * 1000)} MB/s`,
      });
      figure("Peak memory", peak, "MB", { atMost: 300 });
      figure(
        "Importing again",
        timed(() => project.turnal("import")),
        "ms",
      );
      rmSync(path);
      project.turnal("sessions");
      const { requests } = JSON.parse(project.turnal("usage", "--json", "--by", "model")).totals;
      if (requests === 0) throw new Error("Nothing was imported.");
      figure(
        "turnal usage",
        timed(() => project.turnal("usage")),
        "ms",
        { note: `${requests} requests` },
      );
    });
  }
}
