import { execa } from "execa";
import type { Exchange } from "./client.js";
import { LIMITS } from "./messages.js";

/** Far above what one payload of at most 8 MiB can give. */
const MAX_ANSWER_BYTES = 64 << 20;
const DIAGNOSTICS_LENGTH = 2000;

/** Starts an executable for each request, and holds it to the protocol's limits. A failure's `cause` is its standard error. */
export function executableExchange(file: string, args: string[] = []): Exchange {
  return async (input) => {
    const ownGroup = process.platform !== "win32";
    const child = execa(file, args, { input, detached: ownGroup, reject: false, buffer: false });
    let problem: string | undefined;
    const stop = (reason: string): void => {
      problem ??= reason;
      try {
        // The whole group, because a script's children would keep the pipe open.
        if (child.pid) process.kill(ownGroup ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It has just ended.
      }
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const timer = setTimeout(stop, LIMITS.timeout_ms, `it did not finish within ${LIMITS.timeout_ms / 1000} s`);
    const chunks: Buffer[] = [];
    let size = 0;
    child.stdout.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_ANSWER_BYTES) stop(`it printed more than ${MAX_ANSWER_BYTES >> 20} MiB`);
      else chunks.push(chunk);
    });
    let diagnostics = "";
    child.stderr.on("data", (chunk: Buffer) => {
      diagnostics = (diagnostics + chunk).slice(-DIAGNOSTICS_LENGTH);
    });
    const { exitCode, signal, code } = await child;
    clearTimeout(timer);
    if (signal) problem ??= `it was ended by ${signal}`;
    if (exitCode !== 0)
      problem ??= exitCode === undefined ? `it could not be started (${code})` : `it exited with ${exitCode}`;
    if (problem) throw new Error(problem, { cause: diagnostics.trim() });
    const lines = new TextDecoder()
      .decode(Buffer.concat(chunks))
      .trimEnd()
      .split("\n", LIMITS.max_lines + 1);
    if (lines.length > LIMITS.max_lines) throw new RangeError(`it printed more than ${LIMITS.max_lines} lines`);
    return lines;
  };
}
