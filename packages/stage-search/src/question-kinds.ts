import type { Stage, StageType } from "@turritopsis/stage-store";

export interface QuestionKind {
  type: StageType;
  /** How much the wording says, where 1 is as much as a word that only one Stage has. */
  strength: number;
}

const anyOf = (english: string, chinese: string): RegExp =>
  new RegExp(`\\b(?:${english.replace(/\s*\n\s*/g, "")})\\b|${chinese}`, "i");

const SUBJECT =
  "(?:project|product|repo|repository|codebase|app|service|system|library|tool|device|thing|game|platform)";

/** What each type of Stage is for, as the wordings of the questions that it answers. */
const WORDINGS: [StageType, number, RegExp][] = [
  [
    "handoff",
    1.2,
    anyOf(
      `(?:do|work on|tackle|up|what'?s|what is|what comes) next|next (?:step|task|action)s?|le(?:ft|ave) off|pick(?:ing)? up (?:from|where|next|first)
      |(?:take|taking|took) over|in (?:progress|flight)|(?:being worked|working) on|work on (?:now|today|first)|unfinished|half[- ](?:done|finished|built)
      |where (?:did|do|does|are|were|is) (?:we|things|work|the work|it)(?: stand| stop| get to| at|(?=\\W*$))|(?:last|previous) (?:agent|session|person|contributor)
      |current (?:status|state|work|priority|focus|task)|block(?:ers?|ing us)|(?:holding|held) up|(?:we|work) (?:waiting|blocked|stuck)|(?:left|remains?) to (?:do|be done)
      |(?:not|n't)\\b.{0,40}\\byet|should i (?:continue|resume)`,
      "下一步|接下来|接手|进展|进度|做到哪|卡在|还没|在做什么|在忙",
    ),
  ],
  [
    "handoff",
    0.4,
    anyOf("right now|at the moment|this week|on hold|already tried|status of|delayed|parked|paused", "目前|现在"),
  ],
  [
    "orientation",
    1.2,
    anyOf(
      `what(?: is|'s| does) (?:this|the|our) ${SUBJECT}(?: for| do| about| and|(?=\\W*$))|what(?: is|'s) (?:all )?this(?: for| about|(?=\\W*$))|who (?:is|are) (?:it|this|the|our)\\b.{0,20}\\b(?:for|users|customers)
      |who uses|(?:out of|in) scope|non-?goals?|new (?:here|to (?:this|the))|big picture|target (?:audience|users?)|what problem|just joined|where (?:do|should) i (?:start|begin)`,
      "是什么项目|项目是|是做什么|干什么的|给谁用|谁在用|新人|新来",
    ),
  ],
  [
    "architecture",
    0.5,
    anyOf(
      "components?|fit together|talk to|structured?|organi[sz]ed|laid out|layers?|modules|moving parts|pieces|where does .{1,40} (?:live|go|belong)",
      "架构|模块|组成|分层",
    ),
  ],
  [
    "authority",
    0.5,
    anyOf(
      "source of truth|who (?:owns|decides|approves|can approve|signs)|authoritative|canonical|who (?:do|should) i ask",
      "谁负责|谁决定|为准|找谁",
    ),
  ],
  [
    "boundary",
    0.3,
    anyOf(
      "allowed|permitted|(?:can|may) (?:i|we)|is it (?:ok|okay|safe|fine)|must not|forbidden|off[- ]limits",
      "能不能|可不可以|可以.{1,20}吗|禁止|红线",
    ),
  ],
  ["flow", 0.2, anyOf("what happens|end to end|life ?cycle|step by step|walk me through|journey", "流程|经过")],
  ["contract", 0.2, anyOf("guarantees?d?|promises?d?|payload|status code|rely on", "约定|保证")],
  ["data", 0.3, anyOf("stored?|tables?|columns?|persisted|data model", "存在哪|存储|字段")],
  [
    "domain",
    0.2,
    anyOf("counts? as|definition|defined?|terminology|difference between|business rules?", "定义|术语|区别"),
  ],
  [
    "operations",
    0.3,
    anyOf("runbook|on[- ]call|paged|is down|what (?:do|should) i (?:do|check)|troubleshoot", "怎么办|怎么处理|排查"),
  ],
  [
    "verification",
    0.4,
    anyOf(
      "tests?|tested|testing|how (?:do|can) (?:i|we) (?:know|check|verify)|before (?:merging|i merge|pushing)",
      "测试|验证",
    ),
  ],
  [
    "build_release",
    0.4,
    anyOf(
      "ship|release|deploy|publish|new version|(?:to|into) (?:prod|production|users|customers)",
      "发布|上线|发版|打包",
    ),
  ],
  [
    "decision",
    0.4,
    anyOf(
      "why (?:did|do|don't|didn't|aren't|are) we|why not|instead of|rather than|considered|trade-?offs?|alternatives?|chosen?",
      "为什么不|为什么选|为什么用|为何",
    ),
  ],
  [
    "incident",
    0.6,
    anyOf(
      "what happened|went (?:wrong|down)|root cause|post-?mortem|outage|what caused|(?:have|has|did) .{0,20}\\bever|bitten|burned",
      "事故|出过|发生过|复盘",
    ),
  ],
  ["history", 0.4, anyOf("originally|used to|previously|history|evolved?|in the past", "以前|最初|历史|当初")],
  ["generated_inventory", 0.3, anyOf("list of|list all|inventory", "清单|列表")],
];

const ABOUT_THE_PAST = anyOf(
  `(?<!(?:is|are|be|being|gets?) )used to|previously|formerly|former|originally|original|historical(?:ly)?|history of|legacy|in the past|back (?:then|when)|ago
  |(?:the|our) (?:old|earlier|first (?:version|design|generation|attempt))|did (?:we|you|they|it)|(?:why|how|when|what) (?:did|was|were)|(?:have|has|had) .{0,20}\\bever|have we (?:tried|had)
  |before (?:we|the (?:move|switch|migration|rewrite))|what happened|went wrong|what caused|abandon(?:ed)?|retired|no longer|anymore|gave up|(?:moved?|switch(?:ed)?) (?:off|away)
  |incident|outage|post-?mortem|last (?:year|spring|summer|autumn|winter)`,
  "以前|之前(?:是|用|的|为什么|怎么)|过去|曾经|当初|当时|最初|最早|原来|原先|历史|旧版|旧的|老版|老的|放弃|废弃|弃用|不再|事故|出过|发生过|试过|那次|去年|换掉",
);

const ABOUT_REASONS = anyOf(
  "why (?:not|do we|don't we|aren't we|are we)|instead of|rather than|considered|tried|(?:go|switch|move) back to|reasons?",
  "为什么不|为什么要|为何|原因",
);

const RETIRED = /^(?:histor|deprecated|superseded|retired|obsolete|archived|历史|已?废弃|已?过时|已?归档|已?弃用)/;

// For Stages that have no Type line: words of an id or title that give the type away.
const TYPE_NAMES: [StageType, RegExp][] = [
  ["incident", anyOf("incident|outage|post-?mortem", "事故|复盘")],
  ["decision", anyOf("decisions?|adr", "决策")],
  ["architecture", anyOf("architecture|components", "架构")],
  ["verification", anyOf("tests?|testing", "测试")],
  ["build_release", anyOf("release|releasing|deploy|deployment", "发布|部署")],
  ["operations", anyOf("runbook|on-?call|troubleshooting", "排查|运维")],
  ["orientation", anyOf("overview|orientation|introduction", "概览|简介")],
];

export function questionKinds(query: string, projectTitle: string): QuestionKind[] {
  // "What is Atlas?" asks the same as "What is this project?".
  const question = projectTitle ? query.toLowerCase().replace(projectTitle.toLowerCase(), "this project") : query;
  const strengths = new Map<StageType, number>();
  for (const [type, strength, wording] of WORDINGS) {
    if (!strengths.has(type) && wording.test(question.replaceAll("’", "'"))) strengths.set(type, strength);
  }
  return [...strengths].map(([type, strength]) => ({ type, strength }));
}

/** `reasons` is a question about why things are as they are, which either era may answer. */
export function eraOf(query: string): "past" | "reasons" | "present" {
  if (ABOUT_THE_PAST.test(query)) return "past";
  return ABOUT_REASONS.test(query) ? "reasons" : "present";
}

export function isHistorical({ metadata }: Stage): boolean {
  return RETIRED.test(metadata.status) || (metadata.freshness === "historical" && metadata.status !== "current");
}

export function typeOf(stage: Stage): string {
  if (stage.isHandoff) return "handoff";
  const name = `${stage.id.slice(stage.id.indexOf(".") + 1)} ${stage.title}`;
  return stage.metadata.type || (TYPE_NAMES.find(([, words]) => words.test(name))?.[0] ?? "");
}
