import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchDir, writeFiles } from "@tooling/testing";
import { Recorder } from "@turnal/recorder";
import { createWorkspace, type Workspace } from "@turnal/workspace";

type Report = Parameters<Recorder["record"]>[0];
/** `null` deletes a file. */
export type Edits = Record<string, string | Uint8Array | null>;

/** A scratch project that is recorded through the library: the code that hooks run, less a process for each. */
export class RecordedProject {
  readonly root: string;
  readonly workspace: Workspace;
  readonly recorder: Recorder;
  #calls = 0;

  static async create(files: Edits = {}, root: string = scratchDir()): Promise<RecordedProject> {
    const project = new RecordedProject(root);
    project.write(files);
    await project.save("init");
    return project;
  }

  private constructor(root: string) {
    this.workspace = createWorkspace(root);
    this.root = this.workspace.root;
    this.recorder = new Recorder(this.workspace);
  }

  write(files: Edits): void {
    for (const [path, content] of Object.entries(files)) {
      if (content === null) rmSync(join(this.root, path), { recursive: true, force: true });
      else writeFiles(this.root, { [path]: content });
    }
  }

  read(path: string): string {
    return readFileSync(join(this.root, path), "utf8");
  }

  /** Gives the commit. */
  async save(origin: "init" | "manual" = "manual"): Promise<string> {
    const kept = await this.recorder.withLock("save", async (store) => store.keep(await store.snapshot(), origin));
    await sleep(1);
    return kept.commit_sha;
  }

  async send(sessionId: string, event: Report["events"][number], agentId?: string): Promise<void> {
    await this.recorder.record({ sessionId, agentId, events: [event] }, { adapter: "claude-code" });
    // Sessions are ordered by the millisecond, and no real hook is as quick as this.
    await sleep(1);
  }

  prompt(session: string, text: string): Promise<void> {
    return this.send(session, { type: "prompt", text });
  }

  intent(session: string, problem: string, scope?: string[]): Promise<void> {
    return this.send(session, { type: "intent", problem, scope });
  }

  /** Announces an edit of one file, or a shell command, and gives the function that reports its end. */
  async begin(
    session: string,
    what: { file: string } | { command: string },
    agentId?: string,
  ): Promise<() => Promise<void>> {
    const tool = { toolName: "file" in what ? "Edit" : "Bash", toolUseId: `call-${++this.#calls}`, mayWrite: true };
    const summary = "file" in what ? join(this.root, what.file) : what.command;
    const input = "file" in what ? { file_path: summary } : what;
    await this.send(session, { type: "tool.call", ...tool, input, summary }, agentId);
    return () => this.send(session, { type: "tool.result", ...tool, output: "" }, agentId);
  }

  /** One shell command that makes these edits. */
  async act(session: string, files: Edits, command = "./edit.sh"): Promise<void> {
    const end = await this.begin(session, { command });
    this.write(files);
    await end();
  }

  async stop(session: string, reply?: string): Promise<void> {
    if (reply) await this.send(session, { type: "reply", text: reply });
    await this.send(session, { type: "turn.finish", outcome: "completed" });
  }

  async turn(session: string, prompt: string, files: Edits, reply?: string): Promise<void> {
    await this.prompt(session, prompt);
    await this.act(session, files);
    await this.stop(session, reply);
  }
}
