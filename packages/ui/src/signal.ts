import { useLayoutEffect, useState } from "preact/hooks";

export interface Signal<T> {
  get(): T;
  set(value: T): void;
  /** Renders the calling component again on every change. */
  use(): T;
}

export function signal<T>(initial: T): Signal<T> {
  let current = initial;
  const listeners = new Set<(value: T) => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener(value);
    },
    use() {
      const [, listener] = useState(current);
      useLayoutEffect(() => {
        listeners.add(listener);
        listener(current);
        return () => void listeners.delete(listener);
      }, []);
      return current;
    },
  };
}
