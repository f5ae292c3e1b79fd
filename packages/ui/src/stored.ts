import { type Signal, signal } from "./signal.js";

/** A browser may refuse storage, or run out of it. */
export function readStored(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Gives whether it was kept. */
export function writeStored(key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

const preferences = new Map<string, Signal<string>>();

/** A preference that every component sees, and that outlives the page. */
export function useStored<T extends string>(key: string, fallback: T): [T, (value: T) => void] {
  const preference = preferences.get(key) ?? signal(readStored(key) ?? fallback);
  preferences.set(key, preference);
  const set = (value: T): void => {
    writeStored(key, value);
    preference.set(value);
  };
  return [preference.use() as T, set];
}
