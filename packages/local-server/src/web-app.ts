import { readdirSync, readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { extname, join } from "node:path";
import { type RequestHandler, sendError } from "./listen.js";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

const PAGE_HEADERS = {
  "Content-Security-Policy": [
    "default-src 'none'",
    ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join("; "),
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-DNS-Prefetch-Control": "off",
};

/** Sends `/api/…` to `api`, serves the files of `folder` under `/assets/`, and gives its index.html for any other path. */
export function webApp(folder: string, api: RequestHandler): RequestHandler {
  // Read once, so that no request names a path on disk, and an upgrade does not mix two versions in one page.
  const files = new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
  const send = (response: ServerResponse, name: string): void => {
    const content = files.get(name);
    if (!content) sendError(response, 404, "There is no such file.");
    else response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(content);
  };
  return (request, response) => {
    for (const [name, value] of Object.entries(PAGE_HEADERS)) response.setHeader(name, value);
    const [path = ""] = (request.url ?? "").split("?");
    if (path.startsWith("/api/")) return api(request, response);
    // MCP clients look under /.well-known for a way to sign in, and must not get a page.
    if (!["GET", "HEAD"].includes(request.method ?? "") || path.startsWith("/."))
      return sendError(response, 404, "Not found.");
    if (!pathParts(path)) return sendError(response, 400, "That address is not validly encoded.");
    send(response, path.startsWith("/assets/") ? path.slice("/assets/".length) : "index.html");
  };
}

export function pathParts(path: string): string[] | undefined {
  try {
    return path.split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return undefined;
  }
}
