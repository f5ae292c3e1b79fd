import { dirname } from "node:path";
import * as vscode from "vscode";
import { ago, appendField, cliIn, plain, settings } from "./host.js";
import type { BlameEntry } from "./reports.js";

/** One run of the command answers for this many lines. */
const WINDOW_LINES = 200;
const REST_MS = 150;
const DOUBTS: Partial<Record<BlameEntry["origin"]["kind"], string>> = {
  ambiguous: "The snapshots leave doubt about who made this change.",
  concurrent: "Several turns were writing at once.",
};
const LINKS = { "turnal.openDiff": "Changes", "turnal.showTurn": "Details", "turnal.revert": "Revert…" };

/** Says after the current line which turn wrote it. A line that no agent wrote gets nothing. */
export class LineBlame implements vscode.Disposable {
  readonly #decoration = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("editorCodeLens.foreground"), margin: "0 0 0 3em", fontStyle: "italic" },
  });
  readonly #windows = new Map<string, Promise<BlameEntry[]>>();
  #timer: NodeJS.Timeout | undefined;
  #shownAt: string | undefined;

  /** What was recorded, or saved, has changed. */
  forget(): void {
    this.#windows.clear();
    this.update();
  }

  update(): void {
    if (this.#shownAt !== placeOf(vscode.window.activeTextEditor)) {
      for (const editor of vscode.window.visibleTextEditors) editor.setDecorations(this.#decoration, []);
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#show(), REST_MS);
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#decoration.dispose();
  }

  async #show(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) return;
    const place = placeOf(editor);
    const { document } = editor;
    const { range, lineNumber, text } = document.lineAt(editor.selection.active);
    // The command reads the file on disk, whose lines are not those of an unsaved editor.
    const canTell =
      settings().get("blame.enabled") &&
      !document.isDirty &&
      vscode.workspace.isTrusted &&
      document.uri.scheme === "file" &&
      vscode.workspace.getWorkspaceFolder(document.uri);
    const entries = canTell ? await this.#windowAround(document, lineNumber) : [];
    if (place !== placeOf(vscode.window.activeTextEditor)) return;
    const entry = entries.find(({ line }) => line === lineNumber + 1);
    const note =
      entry && asciiOf(entry.text) === asciiOf(text) ? describe(entry, dirname(document.uri.fsPath)) : undefined;
    editor.setDecorations(this.#decoration, note ? [{ range: new vscode.Range(range.end, range.end), ...note }] : []);
    this.#shownAt = place;
  }

  #windowAround({ uri: { fsPath }, version }: vscode.TextDocument, line: number): Promise<BlameEntry[]> {
    const first = line - (line % WINDOW_LINES) + 1;
    const lines = `${fsPath}:${first}-${first + WINDOW_LINES - 1}`;
    const key = `${version} ${lines}`;
    // A file that cannot be blamed is no news. The sidebar explains a missing command or store.
    const entries =
      this.#windows.get(key) ??
      cliIn(dirname(fsPath))
        .json<{ entries: BlameEntry[] }>("blame", lines)
        .then(
          (report) => report.entries,
          () => [],
        );
    this.#windows.set(key, entries);
    return entries;
  }
}

const placeOf = (editor: vscode.TextEditor | undefined): string =>
  `${editor?.document.uri} ${editor?.document.version} ${editor?.selection.active.line}`;

/** The editor may read a file in another encoding than the command does. */
const asciiOf = (text: string): string => text.replace(/[^ -~]/g, "");

function describe({ origin }: BlameEntry, folder: string): Omit<vscode.DecorationOptions, "range"> | undefined {
  const { kind, label, time, prompt, intent, candidates } = origin;
  const labels = label ? [label] : (candidates?.map((turn) => turn.label) ?? []);
  if (labels.length === 0 || !(kind === "turn" || DOUBTS[kind])) return undefined;
  const hover = new vscode.MarkdownString();
  hover.isTrusted = { enabledCommands: Object.keys(LINKS) };
  appendField(hover, "Unsure", DOUBTS[kind]);
  appendField(hover, "Intent", intent ? intent.problem : "None was recorded.");
  appendField(
    hover,
    "Confidence",
    intent?.confidence === "low" ? `low (${intent.status.replaceAll("_", " ")})` : undefined,
  );
  appendField(hover, "Scope", intent?.scope?.join(", "));
  appendField(hover, "Evidence", intent?.evidence?.join(", "));
  appendField(hover, "Request", prompt);
  for (const name of labels) {
    const turn = encodeURIComponent(JSON.stringify([{ folder, label: name }]))
      .replaceAll("(", "%28")
      .replaceAll(")", "%29");
    const links = Object.entries(LINKS).map(([command, title]) => `[${title}](command:${command}?${turn})`);
    hover.appendText(name).appendMarkdown(` · ${links.join(" · ")}\n\n`);
  }
  const why = intent ? intent.problem : prompt && `asked: ${prompt}`;
  const facts = [
    labels.join(" or "),
    DOUBTS[kind] && kind,
    ago(time),
    plain(why, 80),
    intent?.confidence === "low" && "low confidence",
  ];
  return { hoverMessage: hover, renderOptions: { after: { contentText: facts.filter(Boolean).join(" · ") } } };
}
