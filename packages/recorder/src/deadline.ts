import { AppError } from "@turnal/platform";

/** Shares of `hooks.deadline_ms`. Each route gives up early enough for the next to record that it did. */
export const DEADLINE_SHARE = { resident: 0.8, waitForResident: 0.86, oneShot: 0.9 } as const;

/** Stops waiting at `deadline` (epoch milliseconds). The work itself goes on, and is not begun if it is too late. */
export function byDeadline<T>(deadline: number | undefined, work: () => Promise<T>): Promise<T> {
  if (deadline === undefined) return work();
  const late = (): AppError =>
    new AppError("deadline", "the hook reached its deadline first.", {
      hint: "If this repeats, add large folders to .gitignore or raise hooks.deadline_ms.",
    });
  if (Date.now() >= deadline) return Promise.reject(late());
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(late()), deadline - Date.now());
    work()
      // A process that was suspended wakes up with its timer still pending.
      .then((value) => (Date.now() > deadline ? reject(late()) : resolve(value)), reject)
      .finally(() => clearTimeout(timer));
  });
}
