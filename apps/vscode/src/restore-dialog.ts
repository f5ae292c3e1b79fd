import * as vscode from "vscode";
import { CliError } from "./cli.js";
import type { Documents } from "./documents.js";
import { cliIn, plain, showFailure, withProgress } from "./host.js";
import type { PlanReport } from "./reports.js";
import { apply, preview, previewedFiles, type Restore } from "./restore.js";

const LISTED = 12;
const VERBS = { added: "Create", modified: "Restore", deleted: "Delete", mode_changed: "Change the mode of" };
const SHOW_DIFFS = "Show Diffs";

/** Previews a rollback or a revert, asks, and applies it. */
export async function restoreWithPreview(documents: Documents, folder: string, restore: Restore): Promise<void> {
  const cli = cliIn(folder);
  if (!(await saveFirst())) return;
  const shown = await withProgress("Comparing with your files", () => preview(cli, restore));
  const { changes, conflicts = [] } = shown.plan;
  const [verb, what] =
    restore.kind === "revert"
      ? ["Revert", `Revert ${restore.target}`]
      : ["Roll Back", `Roll back to ${pointName(restore.target)}`];
  if (conflicts.length > 0) {
    const paths = some(conflicts.map(({ path }) => plain(path))).join(", ");
    throw new CliError(
      "conflict",
      `Reverting ${restore.target} conflicts with later changes to ${paths}. Nothing was changed. Revert the later turns first, or run "turnal revert ${restore.target} --conflict-markers".`,
    );
  }
  if (changes.length === 0)
    return void vscode.window.showInformationMessage(`${what}: no file would change. ${detailOf(shown.plan)}`);

  const question = `${what}? ${changes.length} file${changes.length === 1 ? "" : "s"} will change.`;
  let answer = await vscode.window.showWarningMessage<string>(
    question,
    { modal: true, detail: detailOf(shown.plan) },
    verb,
    SHOW_DIFFS,
  );
  if (answer === SHOW_DIFFS) {
    await documents.openAll(
      await withProgress("Reading the files", () => previewedFiles(cli, shown)),
      `Preview: ${what}`,
    );
    // This one is not modal, so that the diffs can be read.
    answer = await vscode.window.showWarningMessage<string>(question, verb, "Cancel");
  }
  if (answer !== verb) return;
  if (unsaved().length > 0)
    throw new CliError("unsaved", "A file was edited since the preview, so nothing was done. Preview it again.");
  const safety = await withProgress("Restoring", () => apply(cli, shown));
  void vscode.window
    .showInformationMessage(`${what}: done. Your files were saved to a checkpoint first.`, "Undo…")
    .then(async (undo) => {
      if (undo) await restoreWithPreview(documents, folder, { kind: "rollback", target: safety }).catch(showFailure);
    });
}

const unsaved = (): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && uri.scheme === "file" && vscode.workspace.getWorkspaceFolder(uri),
  );

/** Unsaved typing is in neither the preview nor the safety checkpoint. */
async function saveFirst(): Promise<boolean> {
  const documents = unsaved();
  if (documents.length === 0) return true;
  const detail = some(documents.map(({ uri }) => vscode.workspace.asRelativePath(uri))).join("\n");
  const answer = await vscode.window.showWarningMessage(
    "Save your files first, so that the preview includes them?",
    { modal: true, detail },
    "Save and Preview",
  );
  return answer !== undefined && (await Promise.all(documents.map((document) => document.save()))).every(Boolean);
}

function pointName(target: string): string {
  const [, turn, phase] = /^(.*):(pre|post)$/.exec(target) ?? [];
  return turn ? `${phase === "pre" ? "before" : "after"} ${turn}` : target.slice(0, 12);
}

function some(lines: string[]): string[] {
  return lines.length > LISTED ? [...lines.slice(0, LISTED), `and ${lines.length - LISTED} more`] : lines;
}

function detailOf({
  changes,
  kept,
  active_turns: atWork = [],
  uncertain = [],
  changed_by_others: others = [],
}: PlanReport): string {
  return [
    ...atWork.map((label) => `${label} is still at work in this project.`),
    ...some(
      changes.map(
        ({ kind, path, undoes }) =>
          `${VERBS[kind]} ${plain(path)}${undoes?.length ? ` (undoes ${plain(undoes.join(", "))})` : ""}`,
      ),
    ),
    ...some([
      ...kept.map(({ path, reason }) => `Keep ${plain(path)} (${reason.replaceAll("-", " ")})`),
      ...[...uncertain, ...others].map((path) => `Keep the changes to ${plain(path)} that may be someone else's`),
    ]),
  ].join("\n");
}
