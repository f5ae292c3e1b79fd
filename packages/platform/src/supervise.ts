import { spawnSync } from "node:child_process";
import type { Readable } from "node:stream";
import { errorCode, toAppError } from "./errors.js";

export interface SupervisedOptions {
  cwd: string;
  /** The whole environment. Default: this process's. */
  env?: NodeJS.ProcessEnv | undefined;
  timeoutMs?: number | undefined;
  /** Ends the process tree. The result then says `aborted`; nothing is thrown. */
  signal?: AbortSignal | undefined;
  /** `inherit` hands over this process's input and output, and captures nothing. */
  stdio?: "capture" | "inherit" | undefined;
  /** How much of the start of each stream is kept. Default: 1 MiB. */
  maxOutputBytes?: number | undefined;
}

export interface CapturedOutput {
  text: string;
  truncated: boolean;
  /** The last few kilobytes of a truncated stream, where a failure is usually explained. */
  tail: string | undefined;
}

export interface SupervisedResult {
  ending: "exited" | "timed-out" | "aborted" | "not-started";
  /** Unset if it never started, or was ended by a signal. */
  exitCode: number | undefined;
  signal: string | undefined;
  launchError: string | undefined;
  /** Why some of its processes may still be running. */
  containmentErrors: string[];
  stdout: CapturedOutput;
  stderr: CapturedOutput;
}

const TERMINATION_GRACE_MS = 1000;
/** A descendant that left the process group may hold the output open for ever. */
const PIPE_WAIT_MS = 1000;
const TAIL_BYTES = 8192;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs a program without a shell. When this returns, the processes that the program started have been ended too. */
export async function supervise(
  command: string,
  args: string[],
  options: SupervisedOptions,
): Promise<SupervisedResult> {
  const { cwd, env = process.env, timeoutMs, signal, stdio = "capture", maxOutputBytes = 1 << 20 } = options;
  const { execa } = await import("execa");
  const nothing = capture(undefined, 0)();
  const blank = { exitCode: undefined, signal: undefined, launchError: undefined, stdout: nothing, stderr: nothing };
  if (signal?.aborted) return { ...blank, ending: "aborted", containmentErrors: [] };

  const child = execa(command, args, {
    cwd,
    env,
    extendEnv: false,
    detached: process.platform !== "win32",
    stdio: stdio === "inherit" ? "inherit" : ["ignore", "pipe", "pipe"],
    buffer: false,
    reject: false,
  });
  const { pid } = child;
  if (pid === undefined) {
    const { code, originalMessage } = await child;
    const reasons: Record<string, string> = { ENOENT: "was not found", EACCES: "is not executable" };
    const launchError = `${command} ${reasons[code ?? ""] ?? `could not start: ${originalMessage}`}`;
    return { ...blank, ending: "not-started", launchError, containmentErrors: [] };
  }

  const streams = [child.stdout, child.stderr] as (Readable | null)[];
  const [stdout, stderr] = [capture(streams[0], maxOutputBytes), capture(streams[1], maxOutputBytes)];
  const problems = new Set<string>();
  const timers: NodeJS.Timeout[] = [];
  const send = (name: NodeJS.Signals): void => {
    try {
      signalTree(pid, name);
    } catch (error) {
      problems.add(`The processes of ${command} could not be ended: ${toAppError(error).message}`);
    }
  };
  let ending: SupervisedResult["ending"] = "exited";
  const stop = (reason: typeof ending): void => {
    if (ending === "exited") ending = reason;
    send("SIGTERM");
    timers.push(setTimeout(kill, TERMINATION_GRACE_MS));
  };
  const kill = (): void => send("SIGKILL");
  const abort = (): void => stop("aborted");
  // In a session of its own, the program does not hear from the terminal.
  const resize = (): void => send("SIGWINCH");
  if (timeoutMs !== undefined) timers.push(setTimeout(stop, Math.min(timeoutMs, LONGEST_TIMER_MS), "timed-out"));
  signal?.addEventListener("abort", abort);
  process.on("exit", kill);
  if (stdio === "inherit" && process.platform !== "win32") process.on("SIGWINCH", resize);

  await Promise.race([new Promise((resolve) => child.once("exit", resolve)), child]);
  for (const timer of timers) clearTimeout(timer);
  signal?.removeEventListener("abort", abort);
  process.off("exit", kill).off("SIGWINCH", resize);
  kill();
  const giveUp = setTimeout(() => streams.map((stream) => stream?.destroy()), PIPE_WAIT_MS);
  await child;
  clearTimeout(giveUp);
  return {
    ending,
    exitCode: child.exitCode ?? undefined,
    signal: child.signalCode ?? undefined,
    launchError: undefined,
    containmentErrors: [...problems],
    stdout: stdout(),
    stderr: stderr(),
  };
}

function signalTree(pid: number, signal: NodeJS.Signals): void {
  if (process.platform === "win32") {
    spawnSync(`${process.env.SystemRoot}\\System32\\taskkill.exe`, ["/pid", String(pid), "/T", "/F"]);
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch (error) {
    // macOS answers EPERM for a group that holds only zombies.
    const gone = errorCode(error) === "ESRCH" || (process.platform === "darwin" && errorCode(error) === "EPERM");
    if (!gone) throw error;
  }
}

/** Keeps reading past the cap, so that the program never blocks on a full pipe. */
function capture(stream: Readable | null | undefined, limit: number): () => CapturedOutput {
  const head: Buffer[] = [];
  let tail = Buffer.alloc(0);
  let size = 0;
  stream?.on("data", (chunk: Buffer) => {
    if (size < limit) head.push(chunk.subarray(0, limit - size));
    size += chunk.length;
    tail = Buffer.concat([tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  });
  return () => {
    const truncated = size > limit;
    return { text: Buffer.concat(head).toString(), truncated, tail: truncated ? tail.toString() : undefined };
  };
}
