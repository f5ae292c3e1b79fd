import { setTimeout as sleep } from "node:timers/promises";

/** Polls until `probe` gives a truthy value, and returns it. */
export async function waitFor<T>(probe: () => T | Promise<T>, timeoutMs = 20_000): Promise<NonNullable<T>> {
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(20)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Still waiting after ${timeoutMs} ms for: ${probe}`);
}
