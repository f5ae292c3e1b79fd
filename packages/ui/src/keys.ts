import { useLayoutEffect } from "preact/hooks";

const GO_WINDOW_MS = 1500;

/** The shortcuts of what is on screen, such as `e`, `g t` or `mod+s`. */
export const shortcuts = new Map<string, { label: string; run(): void }>();

/** Without `run`, the key does nothing for now. */
export function useKey(keys: string, label: string, run: (() => void) | undefined): void {
  useLayoutEffect(() => {
    if (!run) return;
    const shortcut = { label, run };
    shortcuts.set(keys, shortcut);
    return () => void (shortcuts.get(keys) === shortcut && shortcuts.delete(keys));
  });
}

export function listenForKeys(): void {
  let wentAt = -GO_WINDOW_MS;
  addEventListener("keydown", (event) => {
    const hasModifier = (event.ctrlKey || event.metaKey) && !event.altKey;
    const isTyping = (event.target as Element).matches("input, textarea, select");
    if (document.querySelector("dialog[open]") || event.isComposing) return;
    if (isTyping && event.key === "Escape") {
      // A search field would also be emptied.
      event.preventDefault();
      (event.target as HTMLElement).blur();
    }
    if (isTyping && !hasModifier) return;
    const prefix = hasModifier ? "mod+" : event.timeStamp - wentAt < GO_WINDOW_MS ? "g " : "";
    wentAt = !prefix && event.key === "g" ? event.timeStamp : -GO_WINDOW_MS;
    const shortcut = shortcuts.get(prefix + event.key);
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run();
  });
}

/** Moves the focus among the elements marked `data-row`. */
export function focusRow(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")].filter((row) => row.checkVisibility());
  const at = rows.findLastIndex((row) => row.contains(document.activeElement));
  const next = at < 0 ? rows.find((row) => row.getBoundingClientRect().top >= 0) : rows[at + step];
  next?.focus();
}
