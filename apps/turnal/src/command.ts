import { AppError } from "@turnal/platform";
import type { Argv, InferredOptionTypes, Options } from "yargs";

type Fields = Record<string, Options>;

export type Args<Declared extends Fields> = InferredOptionTypes<Declared> & { "--"?: string[] };

export interface Command<Flags extends Fields = Fields, Positionals extends Fields = Fields> {
  positionals?: Positionals;
  flags: Flags;
  examples: [command: string, effect: string][];
  /** May give an exit code. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most commands return nothing
  run(args: Args<Flags & Positionals>): Promise<number | void> | number | void;
}

export const JSON_FLAG = { json: { type: "boolean", describe: "Print JSON" } } as const;

/** Only ties the type of `run`'s arguments to the declared flags. */
export function command<const Flags extends Fields, const Positionals extends Fields = Record<never, Options>>(
  definition: Command<Flags, Positionals>,
): Command {
  return definition as unknown as Command;
}

export function declare(parser: Argv, { positionals = {}, flags, examples }: Command): Argv {
  for (const [name, { describe }] of Object.entries(positionals)) parser.positional(name, { type: "string", describe });
  for (const [name, flag] of Object.entries(flags)) {
    const takesValue = flag.type !== "boolean";
    const coerce = (value: unknown): unknown => checkedValue(name, flag, value);
    parser.option(name, { ...flag, ...(takesValue && { requiresArg: true, coerce }) });
  }
  return parser.example(examples);
}

function checkedValue(name: string, flag: Options, value: unknown): unknown {
  if (Array.isArray(value) && !flag.array) throw usageError(`--${name} was given more than once.`);
  if (flag.type === "number" && value !== undefined && !(Number.isSafeInteger(value) && (value as number) >= 0)) {
    throw usageError(`--${name} must be a whole number, 0 or more.`);
  }
  return value;
}

export function usageError(message: string): AppError {
  return new AppError("usage", message);
}
