import { AppError } from "@turnal/platform";
import type { Config, VerifyCheck } from "@turnal/workspace";

/** Every command that a verification runs. It is plain data, so that it can be frozen as JSON. */
export interface Contract {
  /** Runs before the checks, on a checkpoint only. */
  setup?: VerifyCheck | undefined;
  checks: VerifyCheck[];
}

const MAX_CHECKS = 64;
const MAX_NAME_LENGTH = 128;
const MAX_ARGUMENTS = 1024;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const MAX_TIMEOUT_MS = 24 * 3_600_000;

/** The milliseconds in a duration such as `90s` or `1m30s`; 0 if it is not one. */
export function durationMs(duration: string): number {
  const parts = [...duration.matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h)/g)];
  if (parts.map(([text]) => text).join("") !== duration) return 0;
  return parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
}

/** The declared commands, or only the checks with these names. */
export function contractOf(
  { verify, evaluation }: Pick<Config, "verify" | "evaluation">,
  only: string[] = [],
): Contract {
  const [command, ...args] = evaluation.setup;
  const setup = command === undefined ? undefined : { name: "setup", command, args, timeout: evaluation.setup_timeout };
  requireValid({ setup, checks: verify });
  const unknown = only.find((name) => !verify.some((check) => check.name === name));
  if (unknown !== undefined) {
    const names = verify.map(({ name }) => name).join(", ");
    throw new AppError("unknown-check", `No check is named "${unknown}".`, {
      hint: `Declared checks: ${names || "none"}.`,
    });
  }
  return { setup, checks: verify.filter(({ name }) => only.length === 0 || only.includes(name)) };
}

/** A command typed on the command line, as a check. */
export function checkFromCommand([command = "", ...args]: string[], timeout = "30m"): VerifyCheck {
  const name = [command, ...args]
    .join(" ")
    .replace(/[\p{C}\s]+/gu, " ")
    .trim();
  return { name: name.length > 40 ? `${[...name].slice(0, 39).join("")}…` : name, command, args, timeout };
}

export function requireValid({ setup, checks }: Contract): void {
  const refuse = (problem: string): never => {
    throw new AppError("invalid-check", `${problem} No check was started.`, { hint: "Correct it and try again." });
  };
  if (checks.length > MAX_CHECKS) refuse(`There are ${checks.length} checks, and at most ${MAX_CHECKS} are allowed.`);
  const twice = checks.find(({ name }, at) => checks.findIndex((other) => other.name === name) < at);
  if (twice) refuse(`Two checks are named "${twice.name}".`);
  for (const { name, command, args, timeout } of setup ? [setup, ...checks] : checks) {
    if (!name.trim() || name.length > MAX_NAME_LENGTH || /[\p{C}\p{Zl}\p{Zp}]/u.test(name)) {
      refuse(
        `The name ${JSON.stringify(name.slice(0, MAX_NAME_LENGTH))} must be 1 to ${MAX_NAME_LENGTH} printable characters.`,
      );
    }
    if (!command.trim()) refuse(`"${name}" has no command.`);
    if (args.length > MAX_ARGUMENTS) refuse(`"${name}" has more than ${MAX_ARGUMENTS} arguments.`);
    if ([command, ...args].some((word) => word.includes("\0"))) refuse(`"${name}" holds a NUL character.`);
    const limit = durationMs(timeout);
    if (limit <= 0 || limit > MAX_TIMEOUT_MS)
      refuse(`The timeout of "${name}" must be above 0 and at most 24h, such as "90s".`);
  }
}
