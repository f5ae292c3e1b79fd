import { hash, randomBytes } from "node:crypto";
import { AppError } from "@turnal/platform";
import { jsonRoutes } from "./json-routes.js";
import { type RequestHandler, sendError } from "./listen.js";

export interface BrowserPass {
  /** Valid for as long as the server runs. */
  key: string;
  /** Valid once. It is for a browser's command line, which other users of the machine can read. */
  singleUseKey: string;
  /** Answers `POST /api/session`, and gives `/api/<realm>/x` to `api` as `/api/x` if the cookie is right. */
  protect(api: RequestHandler): RequestHandler;
}

const secret = (): string => randomBytes(24).toString("base64url");
// Comparing digests tells nothing of the secret by its timing.
const digest = (value: unknown): string => hash("sha256", String(value));

/**
 * Exchanges a per-launch key for a cookie. Browsers send a host's cookies to all of its ports, so this one is tied to
 * a random path that no other local server knows.
 */
export function browserPass(): BrowserPass {
  const [key, singleUseKey, cookie, base] = [secret(), secret(), `pass=${secret()}`, `/api/${secret()}`];
  const keys = new Set([key, singleUseKey].map(digest));
  const exchange = jsonRoutes({
    "POST /api/session"({ body, response }) {
      const given = digest((body as { key?: unknown } | null)?.key);
      if (!keys.has(given)) throw new AppError("unauthorized", "That key is used up, or from an earlier launch.");
      if (given !== digest(key)) keys.delete(given);
      response.setHeader("Set-Cookie", `${cookie}; Path=${base}/; HttpOnly; SameSite=Strict`);
      return { base };
    },
  });
  return {
    key,
    singleUseKey,
    protect: (api) => (request, response) => {
      if (request.url === "/api/session") return exchange(request, response);
      const hasCookie = request.headers.cookie?.split(/; */).some((given) => digest(given) === digest(cookie));
      if (!hasCookie || !request.url?.startsWith(`${base}/`)) {
        return sendError(response, 401, "Open the whole address that was printed in your terminal.");
      }
      request.url = `/api${request.url.slice(base.length)}`;
      return api(request, response);
    },
  };
}
