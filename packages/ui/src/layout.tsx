import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { ApiError, Resource } from "./api.js";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";
type Parent = { children?: ComponentChildren };

const APP_NAME = document.title;
const NOTICE_ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface PageProps extends Parent {
  title: string;
  /** Above the title. */
  crumbs?: ComponentChildren;
  /** Below the title. */
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  wide?: boolean;
}

export function Page({ title, crumbs, lead, actions, wide, children }: PageProps): VNode {
  useEffect(() => {
    document.title = `${title.slice(0, 80)} · ${APP_NAME}`;
  }, [title]);
  return (
    <div class={wide ? "page wide" : "page"}>
      <header class="page-head">
        <div>
          {crumbs && <div class="crumbs">{crumbs}</div>}
          <h1>{title}</h1>
          {lead && <div class="facts lead">{lead}</div>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, aside, children }: Parent & { title: string; aside?: ComponentChildren }): VNode {
  return (
    <section class="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Badge({ tone = "neutral", title, children }: Parent & { tone?: Tone; title?: string }): VNode {
  return (
    <span class={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function Notice({ tone = "neutral", children }: Parent & { tone?: Tone }): VNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

export function Empty({ icon: Icon, title, children }: Parent & { icon: LucideIcon; title: string }): VNode {
  return (
    <div class="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Our messages put commands between backquotes. */
export function Failure({ error }: { error: ApiError }): VNode {
  const withCode = (text = ""): ComponentChildren =>
    text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));
  return (
    <Notice tone="bad">
      <strong>{withCode(error.message)}</strong>
      {error.body.hint && <p class="text">{withCode(error.body.hint)}</p>}
    </Notice>
  );
}

interface LoadedProps<T> {
  from: Resource<T>;
  waiting?: string;
  children(data: T): ComponentChildren;
}

export function Loaded<T>({
  from: { data, error },
  waiting = "Loading…",
  children,
}: LoadedProps<T>): ComponentChildren {
  if (error) return <Failure error={error} />;
  return data === undefined ? (
    <p class="loading" role="status">
      {waiting}
    </p>
  ) : (
    children(data)
  );
}

/** The ranges are in order, and do not overlap. */
export function Marked({ text, ranges }: { text: string; ranges: [start: number, end: number][] }): VNode {
  return (
    <>
      {ranges.map(([start, end], at) => [
        text.slice(ranges[at - 1]?.[1] ?? 0, start),
        <mark key={start}>{text.slice(start, end)}</mark>,
      ])}
      {text.slice(ranges.at(-1)?.[1] ?? 0)}
    </>
  );
}
