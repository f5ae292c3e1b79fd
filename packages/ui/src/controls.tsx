import { Check, Copy, Search, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { setQuery, useRoute } from "./router.js";

const TYPING_PAUSE_MS = 120;

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }): VNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    // There is no clipboard on a page that came over plain HTTP from another machine.
    if (!navigator.clipboard) return void prompt(label, text);
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  return (
    <button type="button" class="icon" onClick={copy} title={label} aria-label={isCopied ? "Copied" : label}>
      {isCopied ? <Check /> : <Copy />}
    </button>
  );
}

export function Command({ text }: { text: string }): VNode {
  return (
    <div class="command">
      <code>{text}</code>
      <CopyButton text={text} label="Copy the command" />
    </div>
  );
}

interface SegmentedProps<T> {
  label: string;
  value: T;
  options: [value: T, text: string][];
  onChange(value: T): void;
}

export function Segmented<T extends string>({ label, value, options, onChange }: SegmentedProps<T>): VNode {
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map(([option, text]) => (
        <button type="button" key={option} aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

/** Keeps its text in the address, as `q`. */
export function SearchBox({ label, takesFocus = true }: { label: string; takesFocus?: boolean }): VNode {
  const { q = "" } = useRoute().query;
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef(0);
  useLayoutEffect(() => {
    if (input.current && !timer.current) input.current.value = q;
  }, [q]);
  useLayoutEffect(() => {
    if (takesFocus) input.current?.focus();
    return () => clearTimeout(timer.current);
  }, []);
  const onInput = (): void => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => {
      timer.current = 0;
      setQuery({ q: input.current?.value });
    }, TYPING_PAUSE_MS);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || !["ArrowDown", "Enter"].includes(event.key)) return;
    event.preventDefault();
    document.querySelector<HTMLElement>("[data-row]")?.focus();
  };
  return (
    <label class="search-box">
      <Search />
      <input ref={input} type="search" aria-label={label} placeholder={label} {...{ onInput, onKeyDown }} />
    </label>
  );
}

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, wide, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={wide ? "wide" : ""} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <button type="button" class="icon" aria-label="Close" onClick={() => dialog.current?.close()}>
          <X />
        </button>
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}
