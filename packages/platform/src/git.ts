import { tmpdir } from "node:os";
import type { Readable } from "node:stream";
import { AppError } from "./errors.js";

export interface GitOptions {
  /** The folder that Git works in. */
  cwd: string;
  /** Added to the environment, after every inherited `GIT_*` variable is removed. */
  env?: Record<string, string> | undefined;
  input?: string | Uint8Array | undefined;
  /** Exit codes that are answers and not failures. Default: only 0. */
  okCodes?: number[] | undefined;
  /** Ends Git when it aborts. */
  signal?: AbortSignal | undefined;
}

export interface GitResult {
  stdout: Buffer;
  exitCode: number;
}

// A repository's own settings must not make our Git calls run a program, prompt, fetch or refresh its index.
const INERT_ARGS = ["--no-pager", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"];
const INERT_ENV = { GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", GIT_ALLOW_PROTOCOL: "none", LC_ALL: "C" };

export async function runGit(args: string[], options: GitOptions): Promise<GitResult> {
  const { stdout, finished } = await startGit(args, options);
  const chunks: Buffer[] = [];
  for await (const chunk of stdout) chunks.push(chunk);
  return { stdout: Buffer.concat(chunks), exitCode: await finished() };
}

/** Git's output in pieces, for output that may not fit in memory. Leaving the loop early ends Git. */
export async function* streamGit(args: string[], options: GitOptions): AsyncGenerator<Buffer> {
  const { stdout, finished, stop } = await startGit(args, options);
  try {
    yield* stdout;
    await finished();
  } finally {
    stop();
  }
}

interface RunningGit {
  stdout: Readable;
  finished(): Promise<number>;
  stop(): void;
}

async function startGit(args: string[], { cwd, env, input, okCodes = [0], signal }: GitOptions): Promise<RunningGit> {
  // Loaded on demand, because most hooks never start Git.
  const { execa } = await import("execa");
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name));
  const child = execa("git", ["-C", cwd, ...INERT_ARGS, ...args], {
    // Windows looks for the program in the current folder first, which must not be the project.
    cwd: process.platform === "win32" ? tmpdir() : "/",
    env: { ...Object.fromEntries(inherited), ...INERT_ENV, ...env },
    extendEnv: false,
    ...(input === undefined ? { stdin: "ignore" } : { input }),
    ...(signal && { cancelSignal: signal }),
    buffer: { stdout: false },
    reject: false,
  });
  const finished = async (): Promise<number> => {
    const { exitCode, code, stderr, shortMessage } = await child;
    signal?.throwIfAborted();
    if (exitCode !== undefined && okCodes.includes(exitCode)) return exitCode;
    if (code === "ENOENT") {
      throw new AppError("git-missing", "Git was not found.", { hint: "Install Git and put it on PATH." });
    }
    throw new AppError(
      "git-failed",
      `git ${args.find((arg) => /^[a-z][a-z-]*$/.test(arg))} failed: ${String(stderr ?? "").trim() || shortMessage}`,
    );
  };
  return { stdout: child.stdout as Readable, finished, stop: () => void child.kill() };
}
