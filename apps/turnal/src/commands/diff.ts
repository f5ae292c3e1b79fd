import { changedFiles, type DiffRange, pathText, streamPatch } from "@turnal/checkpoint-store";
import { type History, resolveRange, resolveTarget, type Target, turnTarget } from "@turnal/history";
import { command, JSON_FLAG, usageError } from "../command.js";
import { openHistory, stateOf } from "../open-history.js";
import { workspacePaths } from "../paths.js";
import { dim, print, printJson, remark } from "../terminal/output.js";
import { nameFromFlags, TURN_FLAGS } from "../turn-flags.js";
import { changeTable, changeTotals, uncapturedNote } from "../views/changes.js";
import { filesWithContent } from "../views/diff-json.js";
import { printPatch } from "../views/patch.js";

export const diff = command({
  positionals: {
    from: { type: "string", describe: "A turn, a checkpoint, or a range A..B. Default: latest" },
    to: { type: "string", describe: "The end of the range" },
  },
  flags: {
    stat: { type: "boolean", describe: "List the files, with counts of lines" },
    workspace: { type: "boolean", describe: "Compare with the files as they are now" },
    pager: { type: "boolean", default: true, describe: "Page long output; --no-pager turns it off" },
    "pre-ref": { type: "string", hidden: true },
    "post-ref": { type: "string", hidden: true },
    "rollback-preview": { type: "boolean", hidden: true },
    ...TURN_FLAGS,
    ...JSON_FLAG,
  },
  examples: [
    ["turnal diff", "What the latest turn changed"],
    ["turnal diff claude-7f2a:2..5 -- src", "What four turns changed in one folder"],
    ["turnal diff latest:pre --workspace --stat", "All that changed since the latest turn began"],
  ],
  async run(args) {
    const history = await openHistory();
    const { workspace } = history;
    const names = [
      args.from ?? args["pre-ref"] ?? nameFromFlags(args) ?? "latest",
      args.to ?? args["post-ref"] ?? [],
    ].flat();
    const paths = workspacePaths(workspace, args["--"]);
    if (args["rollback-preview"]) {
      const { rollbackPreviewJson } = await import("../rollback-flow.js");
      return printJson(await rollbackPreviewJson(history, resolveTarget(history, names[0] as string, "pre")));
    }

    const [from, to] = resolveEnds(
      history,
      names.flatMap((name) => name.split("..")),
      args.workspace === true,
    );
    const range: DiffRange = { from: await stateOf(history, from), to: await stateOf(history, to), paths };
    const changes = await changedFiles(workspace, range);
    const turn = to?.turn ?? from.turn;
    if (args.json) {
      const ends = {
        from: from.label,
        to: to?.label ?? "workspace",
        workspace_tree: typeof range.to === "string" ? undefined : range.to.tree,
      };
      const files = await filesWithContent(workspace, changes.files);
      const notCaptured = changes.uncaptured.map(pathText);
      return printJson({
        kind: "turn",
        session_id: turn?.sessionId,
        turn_id: turn?.number,
        ...ends,
        files,
        not_captured: notCaptured,
      });
    }

    if (to?.turn && to.phase === "post" && !to.turn.finishedAt) {
      remark([
        dim(
          `${to.turn.label} is still open: shown up to ${to.commit ? "its last recorded action" : "the files as they are now"}.`,
        ),
      ]);
    }
    if (args.stat) print([...changeTable(changes.files), changeTotals(changes.files)]);
    else if (changes.files.length > 0) await printPatch(streamPatch(workspace, range, changes), args.pager);
    else remark([dim(`No changes between ${from.label} and ${to?.label ?? "the workspace"}.`)]);
    remark(uncapturedNote(changes));
  },
});

/** The two states to compare. No second one means the workspace. */
function resolveEnds(history: History, names: string[], withWorkspace: boolean): [Target, Target | undefined] {
  const [first, second] = names;
  if (!first || names.length > 2) throw usageError("A range is A..B, with a turn or a checkpoint at each end.");
  if (second && withWorkspace) throw usageError("--workspace takes the place of the end of the range.");
  if (second) return resolveRange(history, first, second);
  if (second === "") return [resolveTarget(history, first, "pre"), undefined];
  const target = resolveTarget(history, first);
  const isTurn = target.turn && target.label.startsWith(target.turn.label);
  return isTurn && target.turn && !withWorkspace
    ? [turnTarget(target.turn, "pre"), turnTarget(target.turn, "post")]
    : [target, undefined];
}
