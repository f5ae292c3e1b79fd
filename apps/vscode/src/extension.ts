import * as vscode from "vscode";
import { CliError } from "./cli.js";
import { Documents, SCHEME } from "./documents.js";
import { ago, cliIn, plain, projectFolders, settings, showFailure, type TurnRef, withProgress } from "./host.js";
import { LineBlame } from "./line-blame.js";
import type { DiffReport, FileReport } from "./reports.js";
import { restoreWithPreview } from "./restore-dialog.js";
import { type Node, SessionsTree, sessionsIn } from "./sessions-tree.js";

/** An agent at work writes to its log many times a second. */
const REFRESH_MS = 1000;

export function activate({ subscriptions }: vscode.ExtensionContext): void {
  const [documents, tree, blame] = [new Documents(), new SessionsTree(), new LineBlame()];
  const refresh = (): void => {
    tree.changes.fire(undefined);
    blame.forget();
  };
  let timer: NodeJS.Timeout | undefined;
  const refreshSoon = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      refresh();
    }, REFRESH_MS);
  };
  const logs = vscode.workspace.createFileSystemWatcher("**/.turnal/log/**/*.jsonl");

  const turnCommands: Record<string, (turn: TurnRef) => Promise<unknown>> = {
    async openDiff({ folder, label }) {
      const { files } = await withProgress("Reading the turn", () => cliIn(folder).json<DiffReport>("diff", label));
      if (files.length > 0) await documents.openAll(files, label);
      else await turnCommands.showTurn?.({ folder, label });
    },
    async showTurn({ folder, label }) {
      const text = await cliIn(folder).text(["show", label, "--no-pager"]);
      await vscode.window.showTextDocument(documents.uriOf(`${label.replace(":", " turn ")}.txt`, text));
    },
    revert: ({ folder, label }) => restoreWithPreview(documents, folder, { kind: "revert", target: label }),
    rollbackBefore: ({ folder, label }) =>
      restoreWithPreview(documents, folder, { kind: "rollback", target: `${label}:pre` }),
    rollbackAfter: ({ folder, label }) =>
      restoreWithPreview(documents, folder, { kind: "rollback", target: `${label}:post` }),
  };
  subscriptions.push(
    ...Object.entries(turnCommands).map(([name, run]) =>
      vscode.commands.registerCommand(`turnal.${name}`, (given?: Node | TurnRef) =>
        Promise.resolve(given && "folder" in given ? given : (given?.turn ?? pickTurn()))
          .then((turn) => turn && run(turn))
          .catch(showFailure),
      ),
    ),
    vscode.commands.registerCommand("turnal.openFileDiff", (file: FileReport, label: string) =>
      documents.openFile(file, label),
    ),
    vscode.commands.registerCommand("turnal.refresh", refresh),
    vscode.commands.registerCommand("turnal.toggleBlame", () =>
      settings().update("blame.enabled", !settings().get("blame.enabled"), true),
    ),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, documents),
    vscode.window.createTreeView("turnal.sessions", { treeDataProvider: tree, showCollapseAll: true }),
    vscode.window.onDidChangeTextEditorSelection(() => blame.update()),
    vscode.window.onDidChangeActiveTextEditor(() => blame.update()),
    vscode.workspace.onDidChangeTextDocument(
      ({ document }) => document === vscode.window.activeTextEditor?.document && blame.update(),
    ),
    vscode.workspace.onDidSaveTextDocument(() => blame.forget()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("turnal") && refresh()),
    vscode.workspace.onDidGrantWorkspaceTrust(refresh),
    vscode.workspace.onDidChangeWorkspaceFolders(refresh),
    // A store above the folder, or in another worktree, is not watched.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && refreshSoon()),
    ...[logs.onDidCreate, logs.onDidChange, logs.onDidDelete].map((on) => on(refreshSoon)),
    logs,
    blame,
    { dispose: () => clearTimeout(timer) },
  );
  blame.update();
}

async function pickTurn(): Promise<TurnRef | undefined> {
  const folders = projectFolders();
  if (folders.length === 0) throw new CliError("no-folder", "Open a project's folder first.");
  const folder = (folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick())?.uri.fsPath;
  if (!folder) return undefined;
  const items = (await sessionsIn(folder))
    .flatMap(({ turns }) => turns)
    .sort((left, right) => right.first_activity.localeCompare(left.first_activity))
    .map(({ label, prompt, first_activity: time }) => ({
      label: plain(prompt) || label,
      description: `${label} · ${ago(time)}`,
      turn: { folder, label },
    }));
  return (await vscode.window.showQuickPick(items, { placeHolder: "Choose a turn", matchOnDescription: true }))?.turn;
}
