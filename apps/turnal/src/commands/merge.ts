import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { convertStore, isOriginalStore } from "@turnal/original-store";
import { abortMerge, type MergeOptions, mergeStore, recoverMerge } from "@turnal/store-maintenance";
import { openStore, STORE_FOLDER } from "@turnal/workspace";
import { command, JSON_FLAG, usageError } from "../command.js";
import { currentWorkspace } from "../context.js";
import { count } from "../terminal/format.js";
import { report } from "../terminal/output.js";
import { withProgress } from "../terminal/progress.js";

export const merge = command({
  positionals: {
    store: { type: "string", describe: "Another copy's .turnal folder, also one of the original Turnal" },
  },
  flags: {
    "dry-run": { type: "boolean", describe: "Verify it, and say what would be imported" },
    "adopt-source-as-current-repo": {
      type: "boolean",
      describe: "It is this project's, although it was initialised apart",
    },
    recover: { type: "boolean", describe: "Finish an interrupted merge" },
    abort: { type: "boolean", describe: "Take an interrupted merge back" },
    ...JSON_FLAG,
  },
  examples: [["turnal merge ../old-clone/.turnal --dry-run", "Check that history, and see what it would add"]],
  async run(args) {
    const dryRun = args["dry-run"] === true;
    if ([args.store, args.recover, args.abort].filter(Boolean).length !== 1 || (dryRun && !args.store)) {
      throw usageError("Give a store, or --recover, or --abort.");
    }
    const workspace = await currentWorkspace();
    const { user } = workspace;
    if (args.abort) {
      const source = await abortMerge(workspace);
      return report(args, { aborted: true, source }, [`Took back the merge from ${source}.`]);
    }
    const openSource: MergeOptions["openSource"] = async (path, scratch) => {
      const store = existsSync(join(path, STORE_FOLDER)) ? join(path, STORE_FOLDER) : path;
      return isOriginalStore(store) ? (await convertStore(store, scratch, { user })).workspace : openStore(store, user);
    };
    if (!args.store) {
      const source = await withProgress("Merging", (onProgress) => recoverMerge(workspace, { openSource, onProgress }));
      return report(args, { recovered: true, source }, [`Finished the merge from ${source}.`]);
    }

    const request = { source: resolve(args.store), adopt: args["adopt-source-as-current-repo"], dryRun };
    const { source, sessions, turns, worktrees } = await withProgress("Verifying sessions", (onProgress) =>
      mergeStore(workspace, request, { openSource, onProgress }),
    );
    const what = `${count(sessions, "session")} with ${count(turns, "turn")}, and any saves and Cases`;
    const lines =
      worktrees.length === 0
        ? [`${source} is sound, and holds nothing new.`]
        : [
            `${dryRun ? "Would import" : "Imported"} ${what}, from ${source}.`,
            ...(dryRun ? [] : ["See them with: turnal log --all-worktrees"]),
          ];
    report(args, { dry_run: dryRun, source, sessions, turns, worktree_ids: worktrees }, lines);
  },
});
