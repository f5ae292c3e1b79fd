import { homedir } from "node:os";
import { execa } from "execa";

const MAX_OUTPUT_BYTES = 256 << 20;

export class CliError extends Error {
  /** One of the command's own codes, or `cli-missing`, `untrusted` or `failed`. */
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** The installed `turnal` command, run in one folder. */
export class Cli {
  readonly #command: string;
  readonly #cwd: string;

  constructor(command: string, cwd: string) {
    this.#command = command.trim().replace(/^~(?=[\\/])/, homedir) || "turnal";
    this.#cwd = cwd;
  }

  /** A revert that conflicts exits with 1 and still reports, so only silence on stdout is a failure. */
  async text(args: string[]): Promise<string> {
    const { stdout, stderr, failed, code, shortMessage } = await execa(this.#command, args, {
      cwd: this.#cwd,
      env: { NO_COLOR: "1" },
      stdin: "ignore",
      maxBuffer: MAX_OUTPUT_BYTES,
      reject: false,
    });
    if (stdout || !failed) return stdout;
    if (code === "ENOENT") {
      throw new CliError(
        "cli-missing",
        `The command "${this.#command}" was not found. Install Turnal, or set turnal.cliPath.`,
      );
    }
    throw errorIn(stderr) ?? new CliError("failed", stderr || shortMessage || "turnal failed.");
  }

  async json<T>(command: string, ...args: string[]): Promise<T> {
    const output = await this.text([command, "--json", ...args]);
    try {
      return JSON.parse(output);
    } catch {
      throw new CliError("failed", `"${this.#command} ${command}" did not print JSON. Check turnal.cliPath.`);
    }
  }
}

/** Warnings may come before it. */
function errorIn(stderr: string): CliError | undefined {
  try {
    const { code, message, hint } = JSON.parse(stderr.slice(stderr.search(/^\{/m))).error;
    return new CliError(code, hint ? `${message} ${hint}` : message);
  } catch {
    return undefined;
  }
}
