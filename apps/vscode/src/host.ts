import * as vscode from "vscode";
import { Cli, CliError } from "./cli.js";

/** Names a turn in commands and in links, so it is plain data. */
export interface TurnRef {
  folder: string;
  label: string;
}

export const settings = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration("turnal");

/** The one way to the command, so that nothing runs in an untrusted workspace. */
export function cliIn(folder: string): Cli {
  if (vscode.workspace.isTrusted) return new Cli(settings().get("cliPath", "turnal"), folder);
  throw new CliError(
    "untrusted",
    "Turnal runs its command in the workspace, so it stays off until you trust the workspace.",
  );
}

export function projectFolders(): vscode.WorkspaceFolder[] {
  return (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === "file");
}

/** Text for a label or a notification. There `$(name)` would be an icon, and `[a](b)` a link that can run a command. */
export function plain(text: string | undefined, length = 100): string {
  const line = (text ?? "")
    .slice(0, 4 * length)
    .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .trim();
  return (line.length > length ? `${line.slice(0, length)}…` : line).replace(/([$\]])\(/g, "$1\u200b(");
}

export function ago(time: string | undefined): string {
  const minutes = Math.floor((Date.now() - Date.parse(time ?? "")) / 60_000);
  if (Number.isNaN(minutes)) return "";
  if (minutes < 60) return minutes < 1 ? "just now" : `${minutes}m ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 24 / 60)}d ago`;
}

/** Adds a heading and recorded text. Every mark is escaped, since even a bare address would become a link. */
export function appendField(markdown: vscode.MarkdownString, name: string, text: string | undefined): void {
  if (text) markdown.appendMarkdown(`**${name}** ${plain(text, 600).replace(/[!-/:-@[-`{-~]/g, "\\$&")}\n\n`);
}

export async function showFailure(error: unknown): Promise<void> {
  const remedies: Record<string, [button: string, command: string, ...args: string[]]> = {
    "cli-missing": ["Open Settings", "workbench.action.openSettings", "turnal.cliPath"],
    untrusted: ["Manage Workspace Trust", "workbench.trust.manage"],
  };
  const [button, command, ...args] = remedies[(error as CliError).code] ?? [];
  const chosen = await vscode.window.showErrorMessage(
    plain((error as Error).message, 600),
    ...(button ? [button] : []),
  );
  if (chosen && command) await vscode.commands.executeCommand(command, ...args);
}

export function withProgress<T>(title: string, work: () => Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: `Turnal: ${title}` }, work);
}
