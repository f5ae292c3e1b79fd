import { signal } from "./signal.js";

export interface Route {
  /** The decoded parts of the path. */
  parts: string[];
  query: Record<string, string | undefined>;
}

type Query = Record<string, string | number | undefined>;

const read = (): Route => ({
  parts: location.pathname.split("/").filter(Boolean).map(decodeURIComponent),
  query: Object.fromEntries(new URLSearchParams(location.search)),
});
const route = signal(read());

export const useRoute: () => Route = route.use;

export function href(parts: (string | number)[], query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => ((value ?? "") === "" ? [] : [[name, `${value}`]]));
  const search = `${new URLSearchParams(given)}`;
  return `/${parts.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  route.set(read());
  if (!replace) scrollTo(0, 0);
}

/** Changes the address of this page, without a step in the browser's history. */
export function setQuery(changes: Query): void {
  const { parts, query } = route.get();
  navigate(href(parts, { ...query, ...changes }), { replace: true });
}

/** Lets plain links move within the app. */
export function followLinks(): void {
  addEventListener("popstate", () => route.set(read()));
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    const isModified = event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!link?.getAttribute("href")?.startsWith("/") || link.target || isModified || event.defaultPrevented) return;
    event.preventDefault();
    navigate(link.href);
  });
}
