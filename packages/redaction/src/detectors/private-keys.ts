import { type Detector, eachMatch, matchAt } from "../finding.js";

const BEGIN = /PRIVATE KEY(?: BLOCK)?-----|Private-Lines: \d+/g;
/** One line of the body, after whatever a viewer, a diff or a string literal puts between lines. */
const BODY_LINE =
  /(?:\\{1,2}[nr]|[\s"'`,+>#\u2192|:\\-]|\d{1,6}(?=[\t\u2192:| -])|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,100}){0,80}([A-Za-z\d+/=]+)/y;
const FOOTER = /(?:\\{1,2}[nr]|[^A-Za-z]){1,80}END /y;

/** The body of a PEM, OpenSSH, PGP or PuTTY private key, even if its end was cut off. */
export const privateKeys: Detector = (text, findings) =>
  eachMatch(BEGIN, text, ({ 0: header, index }) => {
    if (/END [A-Z ]*$/.test(text.slice(Math.max(0, index - 20), index))) return undefined;
    let start: number | undefined;
    let end = index + header.length;
    for (let line = matchAt(BODY_LINE, text, end); line; line = matchAt(BODY_LINE, text, end)) {
      const body = line[1] as string;
      const lineEnd = end + line[0].length;
      const isLast = start !== undefined && body !== "END" && (body.includes("=") || matchAt(FOOTER, text, lineEnd));
      if (body.length < 20 && !isLast) break;
      // Of two plus signs, only the first can be a diff's.
      start ??= lineEnd - body.length - Number(line[0].endsWith(`++${body}`));
      end = lineEnd;
    }
    if (start !== undefined) findings.push({ start, end, rule: "private-key" });
    return end;
  });
