import { applyOperation, fileOperations, git } from "@tooling/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { newScene } from "./scene.js";

const options = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 15) };
// Hard links would make one chmod change two paths, which a restore need not reproduce.
const batches = (operation) =>
  fc.array(
    operation.filter(({ kind }) => kind !== "hardlink"),
    { minLength: 1, maxLength: 8 },
  );
const steps = (operation) =>
  fc.array(fc.tuple(batches(operation), fc.option(fc.nat(), { freq: 3 })), { minLength: 3, maxLength: 6 });

test("any sequence of file operations, checkpoints and rollbacks round-trips", async () => {
  await fc.assert(
    fc.asyncProperty(steps(fileOperations()), async (sequence) => {
      const scene = newScene();
      const points = [[await scene.save(), scene.tree()]];
      for (const [operations, choice] of sequence) {
        for (const operation of operations) applyOperation(scene.root, operation);
        const before = scene.tree();
        if (choice === null) points.push([await scene.save(), before]);
        else {
          const [commit, expected] = points[choice % points.length];
          const { safety } = await scene.rollback(commit);
          expect(scene.tree()).toEqual(expected);
          points.push([safety.commit, before]);
        }
      }
      expect(git(scene.root, "--git-dir=.turnal/git", "fsck", "--no-dangling")).toBe("");
    }),
    options,
  );
});

test("whatever the ignore rules do, the undo brings back every file that a rollback changed or removed", async () => {
  const operation = fileOperations(["", "a\n", "b/\n", "*\n", "!a\n", "*.b\n"], [".gitignore", ".env"]);
  await fc.assert(
    fc.asyncProperty(steps(operation), async (sequence) => {
      const scene = newScene();
      const commits = [await scene.save()];
      for (const [operations, choice] of sequence) {
        for (const each of operations) applyOperation(scene.root, each);
        const before = scene.tree();
        const { safety } = await scene.rollback(commits[(choice ?? 0) % commits.length]);
        await scene.rollback(safety.commit);
        expect(scene.tree()).toEqual(before);
        commits.push(safety.commit);
      }
    }),
    options,
  );
});
