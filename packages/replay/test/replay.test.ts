import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { RecordedProject } from "@tooling/recorded-project";
import { readTree, scratchDir, writeFiles } from "@tooling/testing";
import { History } from "@turnal/history";
import { expect, onTestFinished, test } from "vitest";
import {
  copyReplay,
  keepReplay,
  listReplays,
  moveReplay,
  placeOf,
  removeReplay,
  resolveStart,
  startReplay,
  stopReplay,
} from "../src/index.js";

async function recorded() {
  const project = await RecordedProject.create({ ".gitignore": "*.log\nnode_modules\n", a: "0", "spot/in": "x" });
  const trees = [];
  for (const edits of [{ a: "1" }, { spot: null, "new/b": "2" }, { spot: "file", new: null }]) {
    trees.push(readTree(project.root));
    await project.turn("s", "Edit", edits);
    trees.push(readTree(project.root));
  }
  const history = new History(project.workspace);
  onTestFinished(() => history.close());
  const stopAt = (name) => resolveStart(history, name).stop;
  return { project, workspace: project.workspace, history, trees, stopAt };
}

test("a replay walks a session both ways, byte for byte, and a range bounds it", async () => {
  const { workspace, history, trees, stopAt } = await recorded();
  let replay = await startReplay(workspace, stopAt("s"));
  for (const [direction, expected] of [
    ["next", trees],
    ["prev", trees.toReversed()],
  ]) {
    const seen = [readTree(replay.folder)];
    while (placeOf(history, replay)[direction]) {
      replay = await moveReplay(workspace, replay, placeOf(history, replay)[direction]);
      seen.push(readTree(replay.folder));
    }
    expect(seen).toEqual(expected);
  }
  await stopReplay(workspace, replay);
  expect([existsSync(replay.folder), listReplays(workspace.user, workspace.root)]).toEqual([false, []]);

  const { stop, turns } = resolveStart(history, "s:2..2");
  const bounded = await startReplay(workspace, stop, { turns });
  expect(placeOf(history, bounded)).toMatchObject({ prev: undefined, next: { phase: "post" } });
});

test("no edit in the folder is lost unasked, and ignored files stay through a move", async () => {
  const { workspace, trees, stopAt } = await recorded();
  let replay = await startReplay(workspace, stopAt("s:1:pre"));
  writeFiles(replay.folder, { a: "9", notes: "mine", "run.log": "log", "spot/deep.log": "log", "node_modules/x": "" });
  const edited = readTree(replay.folder);
  await expect(moveReplay(workspace, replay, stopAt("s:3"))).rejects.toMatchObject({
    details: { paths: ["a", "notes", "spot/deep.log"] },
  });
  await expect(stopReplay(workspace, replay)).rejects.toMatchObject({
    details: { paths: ["a", "notes", "run.log", "spot/deep.log"] },
  });
  expect(readTree(copyReplay(workspace, replay, scratchDir()))).toEqual(edited);

  replay = await moveReplay(workspace, replay, stopAt("s:3"), { discard: true });
  expect(readTree(replay.folder, ["node_modules"])).toEqual({ ...trees[5], "run.log": edited["run.log"] });
  await stopReplay(workspace, keepReplay(workspace, replay));
  expect(existsSync(join(replay.folder, "run.log"))).toBe(true);
});

test("a replay never writes into the project, a used folder or through a link", async () => {
  const { project, workspace, trees, stopAt } = await recorded();
  const outside = scratchDir({ in: "outside" });
  symlinkSync(project.root, join(outside, "link"));
  for (const folder of [join(project.root, "sub"), join(outside, "link/sub"), outside]) {
    await expect(startReplay(workspace, stopAt("s"), { folder })).rejects.toMatchObject({ code: "unsafe-folder" });
  }
  const before = readTree(outside);
  const replay = await startReplay(workspace, stopAt("s:2"));
  symlinkSync(outside, join(replay.folder, "spot"));
  await moveReplay(workspace, replay, stopAt("s:1"), { discard: true });
  expect([readTree(outside), readTree(replay.folder)]).toEqual([before, trees[1]]);
  rmSync(replay.folder, { recursive: true });
  await removeReplay(workspace, replay);
});
