import { parseEnv } from "node:util";
import { isPathOrAddress, isPlaceholder } from "./value-shapes.js";

const LEAST_LENGTH = 12;
/** Words, as in a title, a host name or a model's name. A number counts only if it stands apart. */
const PLAIN_WORDS = /^(?:(?:\p{Lu}?\p{Ll}{1,20}|\p{Lu}{1,20}|v?\d{1,8}[a-z]?)(?:[\s,.:;/@_*()<>'!-]{1,3}|$))+$/u;
const NUMBERS = /^[\d\s.,:+_-]+$/;
const URL_WITH_SECRET = /:\/\/[^/\s]*@|[?&;][\w-]*(?:key|token|secret|pass|pwd|sig)\w*=/i;

/** The values of an env file that are worth masking wherever they appear, even without their names. */
export function secretEnvValues(envText: string): string[] {
  const values = Object.values(parseEnv(envText.replace(/^\ufeff/, ""))) as string[];
  return values.filter((value) => {
    if (value.length < LEAST_LENGTH) return false;
    if (URL_WITH_SECRET.test(value)) return true;
    const isWords = value.length < 300 && PLAIN_WORDS.test(value);
    return !(isWords || NUMBERS.test(value) || isPathOrAddress(value) || isPlaceholder(value));
  });
}

/** Whether a file's name is that of an env file, such as `.env`, `.env.local` or `prod.env`. */
export function isEnvFileName(name: string): boolean {
  return /^\.env(?:rc)?(?:$|[._-])|\.env$/.test(name);
}
