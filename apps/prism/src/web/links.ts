import { href, readStored, request, writeStored } from "@turnal/ui";
import type { TurnName } from "../server/sessions.js";

type Parts = Parameters<typeof href>[0];
type Query = Parameters<typeof href>[1];

let base = readStored("api") ?? "/api";

/** Exchanges the key in the address for a cookie, and takes it out of the address. */
export async function signIn(): Promise<void> {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return;
  history.replaceState(null, "", location.pathname + location.search);
  // With a refused key, an earlier cookie may still be good. If not, the first request says so.
  base = (await request<{ base: string }>("/api/session", "POST", { key }).catch(() => ({ base }))).base;
  writeStored("api", base);
}

const project = (): string => location.pathname.split("/")[2] ?? "";

export const api = (parts: Parts, query?: Query): string => base + href(parts, query);
export const projectApi = (parts: Parts, query?: Query): string => api(["projects", project(), ...parts], query);
export const pageOf = (parts: Parts, query?: Query): string => href(["p", project(), ...parts], query);
export const turnPage = ({ session, number }: Pick<TurnName, "session" | "number">): string =>
  pageOf(["sessions", session.key, number]);
