import { AppError, errorCode, inertText, toAppError } from "@turnal/platform";
import type { LocateOptions } from "@turritopsis/stage-store";
import yargs, { type Argv } from "yargs";
import { VERSION } from "./version.js";

export interface DataFlag {
  data?: string | undefined;
}

export const DATA_OPTION = {
  type: "string",
  requiresArg: true,
  describe: "The stages.json to use (default: TURRITOPSIS_DATA, or the nearest .turritopsis/stages.json)",
} as const;

const REPEATABLE = new Set(["_", "--", "query", "skill", "agent", "verification", "allow-host", "allowHost"]);

export function locateOptions({ data }: DataFlag): LocateOptions {
  return { cwd: process.cwd(), data: data || process.env.TURRITOPSIS_DATA || undefined };
}

/** Parses the process's arguments, runs the command, and turns a failure into a message and an exit code. */
export async function runProgram(name: string, declare: (parser: Argv) => Argv): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (error) => process.exit(errorCode(error) === "EPIPE" ? 0 : reportError(error)));
  const usageError = (message: string): AppError =>
    new AppError("usage", message, { hint: "Add --help to see the options and an example." });
  const parser = yargs(process.argv.slice(2))
    .scriptName(name)
    .version(VERSION)
    .locale("en")
    .alias("h", "help")
    // A revision such as 1234567890e12345 is not a number.
    .parserConfiguration({
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "populate--": true,
      "greedy-arrays": false,
      "dot-notation": false,
    })
    .strict()
    .check((flags) => {
      for (const [flag, value] of Object.entries(flags)) {
        if (Array.isArray(value) && !REPEATABLE.has(flag)) throw usageError(`--${flag} was given more than once.`);
        if (Number.isNaN(value)) throw usageError(`--${flag} needs a number.`);
      }
      return true;
    })
    .wrap(Math.min(process.stdout.columns || 110, 110))
    .exitProcess(false)
    .fail((message, error) => {
      throw error && error.name !== "YError" ? error : usageError(message ?? error.message);
    });
  try {
    await declare(parser).parseAsync();
  } catch (error) {
    process.exitCode = reportError(error);
  }
}

/** Prints an error, and gives its exit code: 3 for a revision conflict, 2 for what the user can correct, else 1. */
export function reportError(error: unknown): number {
  const { code, message, hint } = toAppError(error);
  process.stderr.write(inertText(`error: ${message}\n${hint ? `hint: ${hint}\n` : ""}`));
  if (code === "revision-conflict") return 3;
  return error instanceof AppError && code !== "lock-timeout" ? 2 : 1;
}
