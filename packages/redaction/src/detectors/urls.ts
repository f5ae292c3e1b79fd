import { type Detector, eachMatch, matchAt } from "../finding.js";
import { isPlaceholder, looksGenerated } from "../value-shapes.js";

const SCHEME_END = /:\/\//g;
/** Passwords are often pasted without escaping, so the last @ before the host counts. */
const CREDENTIALS =
  /([^\s:/"'`<>]{0,200}):(?!\d{1,5}[/?#])((?:(?!:\/\/)[^\s"'`<>]){1,300})@(?=[\w[$.{-]+(?:[:/?\s"'`,;)\]}\\]|$))|([\w.~%-]{16,300})@/y;
const WEBHOOK =
  /((?:hooks\.slack\.com\/(?:services|workflows|triggers)|(?:\w{1,10}\.)?discord(?:app)?\.com\/api\/webhooks|[\w-]{1,60}\.webhook\.office\.com\/webhookb2|hooks\.zapier\.com\/hooks\/catch)\/|api\.telegram\.org\/bot)([\w/@:-]{12,})/y;

/** Passwords and tokens before a URL's host, and webhook addresses, whose path is the secret. */
export const urlCredentials: Detector = (text, findings) =>
  eachMatch(SCHEME_END, text, ({ index }) => {
    const at = index + 3;
    const [, service = "", path] = matchAt(WEBHOOK, text, at) ?? [];
    const [, user = "", password, token] = (path ? undefined : matchAt(CREDENTIALS, text, at)) ?? [];
    const isTokenAsUser = password !== undefined && /^(?:x-oauth-basic|x)$/.test(password);
    const value = path ?? token ?? (isTokenAsUser ? user : password);
    if (!value || isPlaceholder(value) || (value !== password && !looksGenerated(value, 12))) return undefined;
    const start = at + (value === password ? user.length + 1 : service.length);
    findings.push({ start, end: start + value.length, rule: "url-credentials" });
    return start + value.length;
  });
