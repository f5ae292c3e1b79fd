import { hash } from "node:crypto";
import { basename } from "node:path";
import * as vscode from "vscode";
import type { FileReport } from "./reports.js";

export const SCHEME = "turnal";
const MAX_KEPT_CHARACTERS = 128 << 20;

/** Recorded versions of files, which VS Code shows read-only. */
export class Documents implements vscode.TextDocumentContentProvider {
  readonly #texts = new Map<string, string>();
  #size = 0;

  provideTextDocumentContent({ query }: vscode.Uri): string {
    return this.#texts.get(query) ?? "This version is no longer loaded. Open it again from the Turnal sidebar.";
  }

  uriOf(path: string, text: string): vscode.Uri {
    const query = hash("sha1", text);
    if (!this.#texts.delete(query)) this.#size += text.length;
    this.#texts.set(query, text);
    for (const [oldest, { length }] of this.#texts) {
      if (this.#size <= MAX_KEPT_CHARACTERS) break;
      this.#texts.delete(oldest);
      this.#size -= length;
    }
    return vscode.Uri.from({ scheme: SCHEME, path: `/${path}`, query });
  }

  async openFile(file: FileReport, title: string): Promise<void> {
    await vscode.commands.executeCommand("vscode.diff", ...this.#sidesOf(file), `${basename(file.path)} (${title})`);
  }

  async openAll(files: FileReport[], title: string): Promise<void> {
    const resources = files.map((file) => {
      const [before, after] = this.#sidesOf(file);
      return [after, file.before_exists ? before : undefined, file.after_exists ? after : undefined];
    });
    await vscode.commands.executeCommand("vscode.changes", title, resources);
  }

  #sidesOf(file: FileReport): [before: vscode.Uri, after: vscode.Uri] {
    const textOf = (side: "before" | "after"): string => {
      if (!file[`${side}_exists`]) return "";
      if (file.truncated)
        return `The version ${side} is not shown: this change is too large. \`turnal diff\` prints it.\n`;
      const bytes = Buffer.from(file[`${side}_base64`] ?? "", "base64");
      const isBinary = bytes.subarray(0, 8000).includes(0);
      return isBinary ? `A binary file of ${bytes.length} bytes, SHA-1 ${hash("sha1", bytes)}\n` : bytes.toString();
    };
    return [this.uriOf(file.old_path ?? file.path, textOf("before")), this.uriOf(file.path, textOf("after"))];
  }
}
