export type OnProgress = (progress: { done: number; total: number }) => void;

const FIRST_AFTER_MS = 200;
const EVERY_MS = 80;

/** Shows a counter on a terminal once the work has lasted long enough to need one. */
export async function withProgress<T>(label: string, work: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  let nextAt = Date.now() + FIRST_AFTER_MS;
  let shown = false;
  try {
    return await work(({ done, total }) => {
      if (!process.stderr.isTTY || Date.now() < nextAt || total === 0) return;
      [nextAt, shown] = [Date.now() + EVERY_MS, true];
      process.stderr.write(`\r${label}: ${Math.floor((done / total) * 100)}% (${done} of ${total})\x1b[K`);
    });
  } finally {
    if (shown) process.stderr.write("\r\x1b[K");
  }
}
