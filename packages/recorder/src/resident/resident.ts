import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packObjects } from "@turnal/checkpoint-store";
import { acquireLock, readTextFile, unlessMissing, writeFileAtomic } from "@turnal/platform";
import { type Config, loadConfig, openWorkspace, type Workspace } from "@turnal/workspace";
import { DEADLINE_SHARE } from "../deadline.js";
import { noteFailure } from "../failures.js";
import { deliver } from "../hooks/deliver.js";
import { inboxOf, readDelivery } from "../hooks/inbox.js";
import { readLauncher } from "../hooks/launcher.js";
import type { HookHost } from "../hooks/run-hook.js";
import { Recorder } from "../recorder.js";
import { type Answers, channelOf, type Request, residentLockOf, retireChannel } from "./channel.js";
import { RESIDENT_TITLE } from "./client.js";
import { serveFifos } from "./fifo-server.js";
import { removeSocket, type SocketServer, serveSocket } from "./socket-server.js";
import { Upkeep } from "./upkeep.js";

const CHECK_EVERY_MS = 2000;

/** Does what `startResident` asked for, and returns when the process should exit. `stop` ends it gently. */
export async function runResident(host: HookHost, task: string, root: string, stop: AbortSignal): Promise<void> {
  const workspace = openWorkspace(root, host.user);
  try {
    if (task === "pack") return await packObjects(workspace, loadConfig(workspace).config, stop);
    mkdirSync(inboxOf(workspace.layout), { recursive: true, mode: 0o700 });
    const waiting = { purpose: "recorder", timeoutMs: 100 };
    // The lock is never released by hand: that it is free tells others that this process has gone.
    if (!(await acquireLock(residentLockOf(workspace.layout), waiting).catch(() => undefined))) return;
    process.title = RESIDENT_TITLE;
    await new Resident(host, workspace).serve(stop);
  } catch (error) {
    if (existsSync(workspace.layout.identity)) noteFailure(workspace.layout, error);
  }
}

class Resident {
  readonly #host: HookHost;
  readonly #recorder: Recorder;
  readonly #upkeep: Upkeep;
  readonly #watch: boolean;
  readonly #surroundings: string;
  readonly #launcherScript: string | undefined;
  readonly #startedAt = new Date().toISOString();
  readonly #hooksAtWork = new Set<Promise<unknown>>();
  readonly #leaving = new AbortController();
  #lastHookAt = Date.now();
  #hooksHandled = 0;
  #publishedDeadline: number | undefined;

  constructor(host: HookHost, workspace: Workspace) {
    this.#host = host;
    this.#watch = loadConfig(workspace).config.recorder.watch;
    this.#recorder = new Recorder(workspace, { watch: this.#watch });
    this.#upkeep = new Upkeep(this.#recorder, host);
    this.#surroundings = this.#stampSurroundings();
    this.#launcherScript = readLauncher(workspace.user)?.script;
  }

  async serve(stop: AbortSignal): Promise<void> {
    const { workspace, checkpoints, config } = this.#recorder;
    const socket = await this.#openChannel();
    // Hooks that need a snapshot queue up behind this one. If it fails, theirs will too, and say why.
    setImmediate(() => checkpoints.snapshot({ config, withProjectStatus: true }).catch(() => {}));
    const check = setInterval(() => this.#checkPurpose(), CHECK_EVERY_MS);
    await new Promise((resolve) => {
      for (const signal of [stop, this.#leaving.signal]) signal.addEventListener("abort", resolve);
      if (stop.aborted) resolve(undefined);
    });

    this.#leaving.abort();
    clearInterval(check);
    retireChannel(workspace.layout);
    socket.close();
    await Promise.all([...this.#hooksAtWork, this.#upkeep.stop()]);
    if (existsSync(workspace.layout.identity)) await this.#recorder.close();
  }

  async #openChannel(): Promise<SocketServer> {
    const { layout, user } = this.#recorder.workspace;
    const channel = channelOf(layout);
    const draft = `${channel}.new`;
    removeSocket(readTextFile(join(channel, "address")) ?? "");
    retireChannel(layout);
    rmSync(draft, { recursive: true, force: true });
    mkdirSync(draft, { mode: 0o700 });
    const socket = await serveSocket(user.state, (request) => this.#answer(request));
    if (process.platform !== "win32") serveFifos(draft, channel, (file) => this.#onHook(file));
    writeFileSync(join(draft, "address"), socket.address);
    writeFileSync(join(draft, "pid"), String(process.pid));
    this.#publishDeadline(draft, this.#recorder.config.hooks.deadline_ms);
    renameSync(draft, channel);
    return socket;
  }

  async #answer(request: Request): Promise<Answers[Request["ask"]] | undefined> {
    switch (request.ask) {
      case "hook": {
        const response = await this.#onHook(request.file);
        return response === undefined ? undefined : { response };
      }
      case "settle":
        await Promise.all([this.#recorder.settle(), this.#upkeep.readTranscripts()]);
        return {};
      case "stop":
        setImmediate(() => this.#leaving.abort());
        return {};
      case "status": {
        const { files, watcherFailure } = this.#recorder.checkpoints.describe();
        return {
          pid: process.pid,
          started_at: this.#startedAt,
          hooks_handled: this.#hooksHandled,
          files,
          memory_bytes: process.memoryUsage.rss(),
          watching: watcherFailure === undefined,
          watcher_failure: watcherFailure,
        };
      }
    }
  }

  /** Gives the hook's response, or `undefined` to send it down the one-shot route. */
  async #onHook(file: string): Promise<string | undefined> {
    const { workspace } = this.#recorder;
    this.#lastHookAt = Date.now();
    const config = this.#configIfStaying();
    const delivery = config && readDelivery(workspace.layout, file);
    if (!delivery) return undefined;
    this.#publishDeadline(channelOf(workspace.layout), config.hooks.deadline_ms);
    const deadline = delivery.receivedAt + config.hooks.deadline_ms * DEADLINE_SHARE.resident;
    const work = deliver(this.#recorder, this.#host.adapters, delivery, deadline);
    this.#hooksAtWork.add(work);
    const outcome = await work;
    this.#hooksAtWork.delete(work);
    this.#hooksHandled++;
    this.#upkeep.afterHook(outcome);
    return outcome.response;
  }

  #checkPurpose(): void {
    const { layout, user } = this.#recorder.workspace;
    const config = this.#configIfStaying();
    if (!config) return;
    const idle =
      Date.now() - this.#lastHookAt > config.recorder.idle_exit_seconds * 1000 && this.#hooksAtWork.size === 0;
    const replaced = readLauncher(user)?.script !== this.#launcherScript;
    if (idle || replaced || !existsSync(channelOf(layout))) this.#leaving.abort();
    else this.#publishDeadline(channelOf(layout), config.hooks.deadline_ms);
  }

  /** Begins to leave, and gives nothing, if this process should record no more. */
  #configIfStaying(): Config | undefined {
    if (!this.#leaving.signal.aborted && this.#stampSurroundings() === this.#surroundings) {
      const { config } = this.#recorder;
      if (config.recorder.resident && config.recorder.watch === this.#watch) return config;
    }
    this.#leaving.abort();
    return undefined;
  }

  /** Changes when the store is deleted, moved or cleaned, and when Turnal is upgraded. */
  #stampSurroundings(): string {
    const { layout } = this.#recorder.workspace;
    return [layout.identity, join(layout.local, ".gitignore"), this.#host.program.script]
      .map((path) => unlessMissing(() => statSync(path)))
      .map((stats) => stats && `${stats.ino}:${stats.ctimeMs}`)
      .join(" ");
  }

  #publishDeadline(folder: string, deadlineMs: number): void {
    if (deadlineMs === this.#publishedDeadline) return;
    const seconds = (deadlineMs * DEADLINE_SHARE.waitForResident) / 1000;
    // Old shells take only whole seconds.
    writeFileAtomic(join(folder, "wait"), `${seconds} ${Math.max(1, Math.floor(seconds))}\n`, { durable: false });
    this.#publishedDeadline = deadlineMs;
  }
}
