import secretlintRules from "#secretlint-rules";
import { type Detector, eachMatch, type Finding, matchAt } from "../finding.js";
import { readsAsWords } from "../value-shapes.js";

/** The prefixes at which each of Secretlint's rules is asked. */
const SECRETLINT_PREFIXES: Record<string, string> = {
  anthropic: "sk-ant-",
  aws: "A[KS]IA",
  github: "gh[pousr]_|github_pat_",
  npm: "npm_",
  openai: "sk-",
  sendgrid: "SG\\.",
  slack: "xox[abeoprs]-|xapp-",
};

/** Providers for which Secretlint has no separate rule that runs on Node 20. */
const OTHER_PREFIXES = [
  "[sr]k_|whsec_|gl(?:pat|rt|dt|ptt|cbt)-|glsa_|glc_|AIza|GOCSPX-|ya29\\.|hf_|gsk_|xai-|pplx-|r8_|do[opr]_v1_|dapi",
  "ops_ey|lin_api_|shp(?:at|ca|pa|ss)_",
  "dckr_pat_|pypi-Ag|rubygems_|hv[sb]\\.|tskey-|ntn_|figd_|sbp_|sb_secret_|nfp_|pscale_|dp\\.(?:st|pt|sa)\\.|PMAK-|NRAK-",
  "sq0(?:atp|csp)-|ATATT|AGE-SECRET-KEY-|sntry[su]_|pul-|xkeysib-|fo1_|vc[kpi]_|sq[apu]_|pcsk_|lsv2_|tvly-|nvapi-",
].join("|");

const PREFIXES = new RegExp(
  `(?:${Object.values(SECRETLINT_PREFIXES).join("|")}|${OTHER_PREFIXES}|eyJ)(?=[\\w.-]{12})`,
  "g",
);
/** A token starts a word, or follows an escape such as \n or %3D. */
const STARTS_WORD = /(?<![A-Za-z\d_+-])|(?<=\\[nrt]|%[\dA-F]{2}|^[+-]|\n[+-]|\[\d{1,2}m)/y;
const TOKEN = /[\w-]+(?:\.[\w-]{10,}){0,8}/y;
const DOTTED_TOKEN = /[\w.-]*[\w-]/y;
const BASE64_TOKEN = /[\w+/=-]+/y;
const SIGNED_JWT = /^eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,}/;

export const SECRETLINT_RULES: string[] = Object.keys(SECRETLINT_PREFIXES);

/** Tokens whose prefix names their issuer. One that is cut short or far from random is masked all the same. */
export const providerTokens: Detector = (text, findings) =>
  eachMatch(PREFIXES, text, ({ 0: prefix, index: start }) => {
    if (!matchAt(STARTS_WORD, text, start)) return undefined;
    const pattern = prefix.endsWith(".") ? DOTTED_TOKEN : /^(?:ops_|ATATT)/.test(prefix) ? BASE64_TOKEN : TOKEN;
    const token = matchAt(pattern, text, start)?.[0] ?? "";
    const rule = ruleFor(prefix, token.slice(0, 4096));
    if (rule) findings.push({ start, end: start + token.length, rule });
    return start + token.length;
  });

function ruleFor(prefix: string, token: string): Finding["rule"] | undefined {
  if (prefix === "eyJ") return SIGNED_JWT.test(token) ? "jwt" : undefined;
  const body = token.slice(prefix.length).replace(/^(?:live|test|proj|api\d+)[-_]/, "");
  if (body.length < 12 || /x{8}|X{8}|EXAMPLE|example|your|YOUR/.test(body)) return undefined;
  const provider = SECRETLINT_RULES.find((name) => matchesWhole(SECRETLINT_PREFIXES[name] as string, prefix));
  if (provider && secretlintReports(provider, token)) return `secretlint/${provider}`;
  if (/^A[KS]IA/.test(prefix)) return /^[A-Z\d]{16}$/.test(body) ? "token-prefix" : undefined;
  // Identifiers such as npm_config_registry and hf_hub_download begin alike.
  const isUnmistakable = /^(?:gh[pousr]_|github_pat_|xox|glpat|sk-ant|sk-proj|[sr]k_live_|[sr]k_test_|whsec_|AGE)/.test(
    token,
  );
  const hasRandomRun = body.split(/[-_.]/).some((run) => run.length >= 10 && !readsAsWords(run));
  return hasRandomRun ||
    (isUnmistakable && (/\d/.test(body) || !/[-_]/.test(body))) ||
    (body.length >= 30 && !readsAsWords(body))
    ? "token-prefix"
    : undefined;
}

function matchesWhole(source: string, text: string): boolean {
  return new RegExp(`^(?:${source})$`).test(text);
}

const scanners = new Map<string, (token: string) => boolean>();

/** Secretlint's own runner is async and slow to load, so its rules are called directly. */
function secretlintReports(provider: string, token: string): boolean {
  let scan = scanners.get(provider);
  if (!scan) {
    let reported = false;
    const context = { createTranslator: () => () => {}, report: () => (reported = true) };
    const handlers = secretlintRules[provider]?.().create(context, { enableIDScanRule: true });
    scan = (content) => {
      reported = false;
      handlers?.file({ content, ext: ".txt", filePath: "text.txt" });
      return reported;
    };
    scanners.set(provider, scan);
  }
  return scan(token);
}
