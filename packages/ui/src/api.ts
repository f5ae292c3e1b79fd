import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { signal } from "./signal.js";

const POLL_MS = 600;
const REMEMBERED_ANSWERS = 60;

export class ApiError extends Error {
  /** 0 if the server did not answer. */
  readonly status: number;
  readonly body: { error?: string; hint?: string };

  constructor(status: number, body: ApiError["body"]) {
    super(body.error ?? `The server answered with status ${status}.`);
    this.status = status;
    this.body = body;
  }
}

export const connection = signal<"live" | "offline">("live");
/** Rises whenever what the server holds has changed. */
const generation = signal(0);
/** Going back shows the earlier answer at once, so the browser can restore the scroll position. */
const answers = new Map<string, unknown>();

export async function request<T>(url: string, method = "GET", body?: unknown): Promise<T> {
  const init =
    body === undefined ? {} : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(url, { method, ...init }).catch(() => {
    throw new ApiError(0, { error: "The server does not answer.", hint: "Start it again in your terminal." });
  });
  const answer = await response.json();
  if (method !== "GET") generation.set(generation.get() + 1);
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}

export interface Resource<T> {
  data: T | undefined;
  error: ApiError | undefined;
}

/** `live` fetches again on each change. `keep` shows the last answer while that for a new address is on its way. */
export function useResource<T>(url: string | undefined, { live = true, keep = false } = {}): Resource<T> {
  const [state, setState] = useState<{ url?: string; data?: T; error?: ApiError }>({});
  const now = generation.use();
  const wanted = useRef({ url, running: false, again: false });
  if (wanted.current.url !== url) wanted.current = { url, running: false, again: false };
  useLayoutEffect(() => {
    const job = wanted.current;
    job.again = true;
    if (url === undefined || job.running) return;
    // One request at a time: a busy agent changes the store faster than a slow page is answered.
    void (async () => {
      for (job.running = true; job.again && wanted.current === job; ) {
        job.again = false;
        const result = await load<T>(url);
        if (wanted.current === job) setState({ url, ...result });
      }
      job.running = false;
    })();
  }, [url, live && now]);
  if (url === undefined) return { data: undefined, error: undefined };
  if (state.url === url) return { data: state.data, error: state.error };
  return { data: (answers.get(url) as T | undefined) ?? (keep ? state.data : undefined), error: undefined };
}

async function load<T>(url: string): Promise<Partial<Resource<T>>> {
  try {
    const data = await request<T>(url);
    answers.delete(url);
    answers.set(url, data);
    if (answers.size > REMEMBERED_ANSWERS) answers.delete(answers.keys().next().value as string);
    return { data };
  } catch (error) {
    // What is on screen stays readable while the server is away.
    if ((error as ApiError).status === 0 && answers.has(url)) return { data: answers.get(url) as T };
    answers.delete(url);
    return { error: error instanceof ApiError ? error : new ApiError(500, { error: String(error) }) };
  }
}

/**
 * Asks `url` for a version while the page is visible, and refreshes every resource when it differs.
 * An event stream would hold one of the six connections that a browser allows to all tabs together.
 */
export function useLive(url: string): void {
  useEffect(() => {
    let [known, timer, isStopped] = [undefined as string | undefined, 0, false];
    const poll = async (): Promise<void> => {
      if (!document.hidden) {
        const answer = await request<{ version: string }>(url).catch((error: ApiError) => error);
        const isAway = answer instanceof Error && [0, 401].includes(answer.status);
        const version = answer instanceof Error ? answer.message : answer.version;
        connection.set(isAway ? "offline" : "live");
        // The first answer counts as a change, since one may have come just after the page's own requests.
        if (version !== known) generation.set(generation.get() + 1);
        known = version;
      }
      if (!isStopped) timer = window.setTimeout(poll, POLL_MS);
    };
    timer = window.setTimeout(poll, POLL_MS);
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }, [url]);
}
