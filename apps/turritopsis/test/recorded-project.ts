import { execFileSync } from "node:child_process";
import { ScriptedClaude, TURNAL_CLI } from "@tooling/scripted-agent";
import { writeFiles } from "@tooling/testing";

/** Has Turnal record a folder, with no background process. */
export function record(root) {
  const turnal = (...args) => execFileSync(process.execPath, [TURNAL_CLI, ...args], { cwd: root, stdio: "pipe" });
  writeFiles(root, { ".turnal/config.toml": "version = 1\n[recorder]\nresident = false\n" });
  turnal("init", "--agent", "claude");
  return { turnal, agent: new ScriptedClaude(root, { sessionId: "7f2a0000-0000-4000-8000-000000000000" }) };
}
