import { dirname } from "node:path/posix";
import * as vscode from "vscode";
import type { CliError } from "./cli.js";
import { SCHEME } from "./documents.js";
import { ago, appendField, cliIn, plain, projectFolders, type TurnRef } from "./host.js";
import type { DiffReport, FileReport, SessionReport, TurnReport } from "./reports.js";

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
/** Each has a welcome text in package.json. */
const EXPLAINED = ["untrusted", "cli-missing", "no-workspace"];
const FILE_STATUSES: Record<string, string> = { A: "added", D: "deleted", R: "renamed" };

export interface Node extends vscode.TreeItem {
  turn?: TurnRef;
  children?(): Node[] | Promise<Node[]>;
}

export async function sessionsIn(folder: string): Promise<SessionReport[]> {
  const { sessions } = await cliIn(folder).json<{ sessions: SessionReport[] }>("sessions");
  return sessions.filter(({ turns }) => turns.length > 0);
}

export class SessionsTree implements vscode.TreeDataProvider<Node> {
  readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;

  getTreeItem(node: Node): Node {
    return node;
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    if (parent) return Promise.resolve(parent.children?.() ?? []).catch((error) => [problemNode(error)]);
    const folders = projectFolders();
    let state = folders.length > 0 ? "no-workspace" : "no-folder";
    const groups: [vscode.WorkspaceFolder, Node[]][] = [];
    for (const folder of folders) {
      try {
        const sessions = await sessionsIn(folder.uri.fsPath);
        groups.push([folder, sessions.map((session, at) => sessionNode(folder.uri.fsPath, session, at === 0))]);
      } catch (thrown) {
        const error = thrown as CliError;
        if (EXPLAINED.includes(error.code)) state = error.code;
        else groups.push([folder, [problemNode(error)]]);
      }
    }
    await vscode.commands.executeCommand("setContext", "turnal.state", groups.length > 0 ? "ready" : state);
    if (groups.length <= 1) return groups[0]?.[1] ?? [];
    return groups.map(([{ name, uri }, nodes]) => ({
      id: uri.fsPath,
      label: name,
      collapsibleState: Expanded,
      children: () => nodes,
    }));
  }
}

function problemNode({ message }: Error): Node {
  return { label: plain(message, 300), tooltip: message, iconPath: new vscode.ThemeIcon("warning") };
}

function sessionNode(folder: string, session: SessionReport, isLatest: boolean): Node {
  const { session_id: id, label, turns, status, adapter, model } = session;
  return {
    id: `${folder} ${id} ${label} ${turns[0]?.first_activity}`,
    label,
    description: `${turns.length} turn${turns.length === 1 ? "" : "s"} · ${ago(session.last_activity)}`,
    tooltip: [id, adapter, model].filter(Boolean).join("\n"),
    iconPath: new vscode.ThemeIcon(status === "active" ? "pulse" : "comment-discussion"),
    collapsibleState: isLatest ? Expanded : Collapsed,
    children: () => turns.toReversed().map((turn) => turnNode(folder, turn)),
  };
}

function turnNode(folder: string, report: TurnReport): Node {
  const { label, prompt, status, outcome = "open", gaps } = report;
  const turn = { folder, label };
  const tooltip = new vscode.MarkdownString();
  appendField(tooltip, label, prompt);
  appendField(tooltip, "Intent", report.intents?.join(" "));
  appendField(tooltip, "Reply", report.assistant);
  appendField(tooltip, "Not captured", gaps?.join(" "));
  const isSound = outcome === "completed" && !gaps;
  return {
    id: `${folder} ${label} ${report.first_activity}`,
    turn,
    label: `${report.turn_id}. ${plain(prompt) || "No prompt recorded"}`,
    description: [...(isSound ? [] : [gaps ? "capture gap" : outcome]), ago(report.first_activity)].join(" · "),
    tooltip,
    contextValue: "turnal.turn",
    iconPath: new vscode.ThemeIcon(status === "active" ? "pulse" : isSound ? "git-commit" : "warning"),
    collapsibleState: Collapsed,
    command: { command: "turnal.openDiff", title: "Open Changes", arguments: [turn] },
    async children() {
      const { files, not_captured: missing = [] } = await cliIn(folder).json<DiffReport>("diff", label);
      const nodes = [
        ...files.map((file) => fileNode(file, label)),
        ...missing.map((path) => problemNode(new Error(`${path} was not captured`))),
      ];
      return nodes.length > 0 ? nodes : [{ label: "", description: "No file changed" }];
    },
  };
}

function fileNode(file: FileReport, label: string): Node {
  const { path, status, additions, deletions } = file;
  const facts = [
    dirname(path).replace(/^\.$/, ""),
    FILE_STATUSES[status],
    additions === undefined ? "binary" : `+${additions} −${deletions}`,
  ];
  return {
    resourceUri: vscode.Uri.from({ scheme: SCHEME, path: `/${path}` }),
    description: facts.filter(Boolean).join(" · "),
    tooltip: path,
    collapsibleState: None,
    command: { command: "turnal.openFileDiff", title: "Open Changes", arguments: [file, label] },
  };
}
