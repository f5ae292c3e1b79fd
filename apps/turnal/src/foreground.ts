import { constants } from "node:os";
import { isatty } from "node:tty";
import { AppError } from "@turnal/platform";
import { execa } from "execa";

export interface Ending {
  /** As a shell would give it. */
  exitCode: number;
  interrupted: boolean;
  /** Why the command did not start, if it did not. */
  failure: AppError | undefined;
}

const FROM_KEYBOARD = ["SIGINT", "SIGQUIT"];
const PASSED_ON = [...FROM_KEYBOARD, "SIGTERM", "SIGHUP"] as NodeJS.Signals[];

/** Gives a command this terminal and these signals, and returns its exit code. No signal cuts `afterwards` short. */
export async function runInForeground(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  afterwards: (ending: Ending) => Promise<void>,
): Promise<number> {
  // The terminal sends these to the command itself, and many agents quit on a second Ctrl+C.
  const fromTerminal = [0, 1, 2].some(isatty) ? FROM_KEYBOARD : [];
  let signalled = false;
  const pass = (signal: NodeJS.Signals): void => {
    signalled = true;
    if (!fromTerminal.includes(signal)) child.kill(signal);
  };
  for (const signal of PASSED_ON) process.on(signal, pass);
  const child = execa(program, args, {
    env,
    extendEnv: false,
    stdio: "inherit",
    reject: false,
    cleanup: false,
    forceKillAfterDelay: false,
  });
  try {
    const { exitCode, signal, code } = await child;
    const started = exitCode !== undefined || signal !== undefined;
    const reason = code === "ENOENT" ? "it is not on PATH" : code;
    const failure = started
      ? undefined
      : new AppError("not-started", `${program} could not be started: ${reason}.`, {
          hint: "Check its name and permissions.",
        });
    const ending = {
      exitCode: exitCode ?? (signal ? 128 + constants.signals[signal] : code === "ENOENT" ? 127 : 126),
      interrupted: signalled || !!signal,
      failure,
    };
    await afterwards(ending);
    return ending.exitCode;
  } finally {
    for (const signal of PASSED_ON) process.off(signal, pass);
  }
}
