import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { HANDOFF, HANDOFF_REVISION, sampleStore } from "./sample-store.js";

// Writes one batch with the built package, and kills itself just before its nth file operation.
const WRITER = `
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
const [library, dataFile, fatal] = process.argv.slice(1);
const { StageStore } = await import(library);
let count = 0;
for (const name of ["writeFileSync", "fsyncSync", "renameSync", "linkSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (++count < fatal) return real(...args);
    if (name === "writeFileSync") real(args[0], args[1].slice(0, args[1].length * 0.7));
    process.kill(process.pid, "SIGKILL");
  };
}
syncBuiltinESMExports();
await new StageStore(dataFile).updateMany(["project.handoff", "project.deploy"].map((stageId) => ({ stageId, body: "new" })));
`;

test("M1, M12: a writer killed at any step leaves the old or the new version, logged exactly if it landed", async () => {
  const library = new URL("../dist/index.js", import.meta.url).href;
  const outcomes = new Set();
  for (let fatal = 1, finished = false; !finished; fatal++) {
    const { store, path, onDisk } = sampleStore();
    const writer = spawnSync(process.execPath, [
      "--input-type=module",
      "-e",
      WRITER,
      library,
      path("stages.json"),
      `${fatal}`,
    ]);
    expect(writer.stderr.toString()).toBe("");
    finished = writer.status === 0;

    const landed = store.read().stage("project.handoff").body === "new";
    expect(store.read().stage("project.deploy").body === "new").toBe(landed);
    expect(store.history()).toHaveLength(landed ? 2 : 0);
    if (!finished) outcomes.add(landed);

    await store.update({ stageId: "project.handoff", body: "next" });
    expect(store.history()).toHaveLength(landed ? 3 : 1);
    expect(onDisk("changelog.jsonl").match(/\}\n/g)).toHaveLength(landed ? 3 : 1);
    expect(store.earlierBody("project.handoff", HANDOFF_REVISION)).toBe(HANDOFF);
    expect(readdirSync(path(""), { recursive: true }).filter((name) => /tmp$|pending$/.test(name))).toEqual([]);
  }
  expect(outcomes).toEqual(new Set([true, false]));
});
