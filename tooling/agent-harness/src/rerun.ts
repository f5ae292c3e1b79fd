import assert from "node:assert/strict";
import { itemsAt, textAt, valueAt } from "@turnal/adapters-sdk";
import { execa } from "execa";
import { projectFiles, turnal } from "./check.js";
import type { Run } from "./drive.js";

/** Throws unless `turnal fork` gets the recorded turn's result from the agent again, and `apply` brings it here. */
export async function checkRerun(run: Run): Promise<void> {
  const { agent, scenario, project, env } = run;
  const after = projectFiles(project);
  turnal(run, "rollback", "--to", "latest:pre", "--yes");
  const before = projectFiles(project);
  // An agent that needs no flags here gets the bare command, and so the recorded instruction.
  const words = agent.arguments(scenario.turns[0]?.prompt, false);
  const command = [agent.name, ...(words.length === 2 ? [] : words)];
  const { stdout } = await execa("turnal", ["fork", "latest", "--json", "--", ...command], {
    cwd: project,
    env: { ...env, GEMINI_CLI_TRUST_WORKSPACE: "true" },
    stdin: "ignore",
  });
  assert.deepEqual(projectFiles(project), before, "the project after the attempt");
  const id = textAt(JSON.parse(stdout), "result", "case_id") as string;
  const [attempt] = itemsAt(JSON.parse(turnal(run, "compare", id, "--json")), "attempts");
  if (agent.name === "claude") assert.ok(Number(valueAt(attempt, "cost_usd")) > 0, "the attempt has a cost");
  turnal(run, "apply", id);
  assert.deepEqual(projectFiles(project), after, "the files after applying");
}
