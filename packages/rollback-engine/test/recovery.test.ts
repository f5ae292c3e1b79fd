import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readJournal } from "../src/index.js";
import { newScene } from "./scene.js";

// Kills itself just before its nth change to the workspace or the journal.
const KILLED_ROLLBACK = `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  const [root, commit, nth] = process.argv.slice(1);
  let left = Number(nth);
  for (const name of ["renameSync", "unlinkSync", "mkdirSync", "rmdirSync", "chmodSync", "rmSync"]) {
    const real = fs[name];
    fs[name] = (path, ...rest) => {
      const counts = String(path).startsWith(root) && (!String(path).includes(".turnal/") || String(path).includes("journal"));
      if (counts && left-- === 0) process.kill(process.pid, "SIGKILL");
      return real(path, ...rest);
    };
  }
  syncBuiltinESMExports();
  const { Recorder } = await import("@turnal/recorder");
  const { openWorkspace } = await import("@turnal/workspace");
  const { rollback } = await import("@turnal/rollback-engine");
  await new Recorder(openWorkspace(root)).withLock("test", (store) => rollback(store, { target: { commit, name: "before" } }));
`;

async function killedRollback(nth) {
  const scene = newScene({ ".gitignore": "", changed: "1", "swap/inner": "1", "run.sh": "1" });
  const [commit, target] = [await scene.save(), scene.tree()];
  rmSync(scene.path("swap"), { recursive: true });
  symlinkSync("changed", scene.path("swap"));
  chmodSync(scene.path("run.sh"), 0o755);
  scene.write({ ".gitignore": "data/\n", "data/rows": "precious", changed: "2", "new/file": "2" });
  const present = scene.tree();
  const args = ["--input-type=module", "-e", KILLED_ROLLBACK, scene.root, commit, String(nth)];
  const [, signal] = await once(spawn(process.execPath, args, { cwd: import.meta.dirname, stdio: "inherit" }), "exit");
  return { scene, killed: signal === "SIGKILL", present, target: { ...target, "data/rows": present["data/rows"] } };
}

describe.each(["resume", "restore-safety"])("%s", (direction) => {
  test("recovers a rollback that was killed at each of its steps", async () => {
    let recovered = 0;
    for (let nth = 0; ; nth++) {
      const { scene, killed, present, target } = await killedRollback(nth);
      if (!killed) break;
      if (!readJournal(scene.workspace)) {
        expect(scene.tree()).toEqual(present);
        continue;
      }
      await scene.recover(direction);
      expect(scene.tree(), `killed at step ${nth}`).toEqual(direction === "resume" ? target : present);
      expect(readJournal(scene.workspace)).toBeUndefined();
      recovered++;
    }
    expect(recovered).toBeGreaterThanOrEqual(10);
  });

  test("keeps work that was done after the interruption", async () => {
    const { scene } = await killedRollback(6);
    scene.write({ "made-later": "new", changed: "edited later" });
    const before = scene.tree();
    const { safety } = await scene.recover(direction);
    expect(scene.tree()["made-later"]).toBe(before["made-later"]);
    await scene.rollback(safety.commit);
    expect(scene.tree().changed).toBe(before.changed);
  });
});
