import { Keyboard, type LucideIcon, Monitor, Moon, Sun } from "lucide-preact";
import { type ComponentChildren, render, type VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { connection } from "./api.js";
import { Dialog } from "./controls.js";
import { focusRow, listenForKeys, shortcuts, useKey } from "./keys.js";
import { followLinks, navigate } from "./router.js";
import { useStored } from "./stored.js";

export interface NavItem {
  label: string;
  icon: LucideIcon;
  href: string;
  keys: string;
  isCurrent: boolean;
  count?: number | undefined;
}

interface ShellProps {
  name: string;
  /** Above the navigation. */
  context?: ComponentChildren;
  nav: NavItem[];
  /** Below the navigation. A narrow window leaves it out. */
  more?: ComponentChildren;
  children: ComponentChildren;
}

const THEMES = {
  system: { icon: Monitor, next: "light" },
  light: { icon: Sun, next: "dark" },
  dark: { icon: Moon, next: "system" },
} as const;

export function mount(app: VNode): void {
  followLinks();
  listenForKeys();
  render(app, document.body);
}

export function Shell({ name, context, nav, more, children }: ShellProps): VNode {
  const [theme, setTheme] = useStored<keyof typeof THEMES>("theme", "system");
  const [showsKeys, setShowsKeys] = useState(false);
  const { icon: ThemeIcon, next } = THEMES[theme] ?? THEMES.system;
  const isLive = connection.use() === "live";
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  useKey("j", "Next item", () => focusRow(1));
  useKey("k", "Previous item", () => focusRow(-1));
  useKey("t", "Change the theme", () => setTheme(next));
  useKey("?", "Show the shortcuts", () => setShowsKeys(true));
  return (
    <>
      <button type="button" class="skip" onClick={() => document.querySelector("main")?.focus()}>
        Skip to the content
      </button>
      <aside class="sidebar">
        <a class="brand" href="/">
          <img src="/assets/icon.svg" alt="" />
          <span>{name}</span>
        </a>
        {context && <div class="context">{context}</div>}
        <nav aria-label="Pages">
          {nav.map((item) => (
            <NavLink key={item.label} {...item} />
          ))}
        </nav>
        <div class="more">{more}</div>
        <footer>
          <span class={isLive ? "presence good" : "presence bad"} role="status">
            {isLive ? "Live" : "Disconnected"}
          </span>
          <button
            type="button"
            class="icon keys"
            aria-label="Keyboard shortcuts"
            title="Keyboard shortcuts (?)"
            onClick={() => setShowsKeys(true)}
          >
            <Keyboard />
          </button>
          <button
            type="button"
            class="icon"
            aria-label={`Theme: ${theme}`}
            title={`Theme: ${theme}`}
            onClick={() => setTheme(next)}
          >
            <ThemeIcon />
          </button>
        </footer>
      </aside>
      <main tabIndex={-1}>{children}</main>
      {showsKeys && <Shortcuts onClose={() => setShowsKeys(false)} />}
    </>
  );
}

function NavLink({ label, icon: Icon, href, keys, isCurrent, count }: NavItem): VNode {
  useKey(keys, `Go to ${label}`, () =>
    isCurrent && keys === "/" ? document.querySelector<HTMLElement>("[type=search]")?.focus() : navigate(href),
  );
  return (
    <a href={href} aria-current={isCurrent ? "page" : undefined}>
      <Icon />
      {label}
      {count ? <span class="badge accent">{count}</span> : null}
    </a>
  );
}

function Shortcuts({ onClose }: { onClose(): void }): VNode {
  const modifier = /Mac/.test(navigator.userAgent) ? "⌘ " : "Ctrl ";
  const [listed] = useState(() => [...shortcuts].sort(([, left], [, right]) => left.label.localeCompare(right.label)));
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="shortcuts">
        {listed.map(([keys, { label }]) => (
          <div key={keys}>
            <dt>{label}</dt>
            <dd>
              {keys
                .replace("mod+", modifier)
                .split(" ")
                .map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
