import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";

export interface GuardRules {
  /** Host names that requests may be addressed to, in lower case. */
  names: ReadonlySet<string>;
  /** Also accept any IP address as the Host. DNS rebinding needs a name. */
  anyAddress: boolean;
  token: string | undefined;
}

export interface Refusal {
  status: 401 | 403;
  message: string;
}

export function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));
}

/** Why a request must not be served, or `undefined` if it may be. */
export function refusalOf({ headers }: IncomingMessage, rules: GuardRules): Refusal | undefined {
  const host = headers.host?.toLowerCase() ?? "";
  const [, bracketed, plain] = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d{1,5})?$/.exec(host) ?? [];
  const name = bracketed ?? plain ?? "";
  if (!isLoopback(name) && !rules.names.has(name) && !(rules.anyAddress && isIP(name))) {
    return { status: 403, message: "This server does not answer to that Host. Use the address that it printed." };
  }
  // Another port of localhost is another program, so the whole origin must match.
  const origin = headers.origin?.toLowerCase();
  const foreignOrigin = origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`;
  // A browser sends no Origin when another page embeds a script, image or frame, but it does say who asked.
  const embedded =
    /^(?:cross|same)-site$/.test(`${headers["sec-fetch-site"]}`) && headers["sec-fetch-dest"] !== "document";
  if (foreignOrigin || embedded) return { status: 403, message: "Requests from other web pages are refused." };
  if (rules.token && !sameSecret(tokenIn(headers.authorization), rules.token)) {
    return { status: 401, message: "Send this server's token in the header `Authorization: Bearer <token>`." };
  }
  return undefined;
}

/** A browser cannot send a bearer token for a page, so it gives the token as a password, under any name. */
function tokenIn(authorization = ""): string {
  const [, bearer, basic = ""] = /^(?:bearer +(.+)|basic +(.+))$/i.exec(authorization) ?? [];
  return (
    bearer ??
    Buffer.from(basic, "base64")
      .toString()
      .replace(/^[^:]*:/, "")
  );
}

function sameSecret(given: string, expected: string): boolean {
  const digest = (secret: string): Buffer => createHash("sha256").update(secret).digest();
  return timingSafeEqual(digest(given), digest(expected));
}
