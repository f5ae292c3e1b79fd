import { Recorder } from "@turnal/recorder";
import { openWorkspace } from "@turnal/workspace";
import type { Project } from "./project.js";

/** Records standard turns through the library, which is the code that hooks run, less the process for each. */
export async function recordTurns(project: Project, sessionId: string, count: number): Promise<void> {
  const recorder = new Recorder(openWorkspace(project.root), { watch: true });
  const send = (...events: Parameters<Recorder["record"]>[0]["events"]): Promise<unknown> =>
    recorder.record({ sessionId, events }, { adapter: "claude-code" });
  for (let turn = 0; turn < count; turn++) {
    await send({ type: "prompt", text: `Tidy part ${turn} of the cache and run the tests.` });
    for (let step = 0; step < 8; step++) {
      const tool = { toolName: step < 4 ? "Read" : "Edit", toolUseId: `${turn}-${step}`, mayWrite: step >= 4 };
      await send({ type: "tool.call", ...tool, input: { file_path: "src/a.ts" }, summary: "src/a.ts" });
      if (tool.mayWrite) project.editSomeFile();
      await send({ type: "tool.result", ...tool, output: "x".repeat(3000) });
    }
    await send(
      { type: "reply", text: "The cache is tidy and the tests pass." },
      { type: "turn.finish", outcome: "completed" },
    );
  }
  await recorder.close();
}
