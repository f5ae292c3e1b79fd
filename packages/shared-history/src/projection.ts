import { hash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import { type ChangedFile, pathText } from "@turnal/checkpoint-store";
import type { RecordedTurn } from "@turnal/history";
import { AppError } from "@turnal/platform";
import { MASK, type Redactor } from "@turnal/redaction";
import { pathScrubber } from "./private-paths.js";
import type { Sharing } from "./sharing.js";
import {
  BUNDLE_SCHEMAS,
  type Bundle,
  encodeJson,
  MAX_FILE_BYTES,
  MAX_LIST_LENGTH,
  MAX_TEXT_LENGTH,
} from "./wire/format.js";

/** All of a turn's text together. Even at six bytes a character, it leaves room in a bundle for the rest. */
const TEXT_BUDGET = 65_536;
/** Characters that show as nothing, and could split a secret so that no rule sees it. */
const INVISIBLE = /[^\P{Cc}\t\n]|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;

export function bundleIdOf({ session, number }: RecordedTurn): string {
  return `bundle_${hash("sha256", `${session.streamId}:${number}`).slice(0, 32)}`;
}

/** Turns a finished turn into what may leave. It never reads a tool's input or output, a payload or a file's content. */
export class Projector {
  readonly #sharing: Sharing;
  readonly #redactor: Redactor;
  readonly #scrubPaths: (text: string) => string;

  constructor(sharing: Sharing, redactor: Redactor) {
    this.#sharing = sharing;
    this.#redactor = redactor;
    this.#scrubPaths = pathScrubber(sharing.workspace.root, sharing.workspace.user.home);
  }

  /** Throws if the turn cannot be shown to be clean. `changes` is unset if a snapshot is missing. */
  project(turn: RecordedTurn, changes: ChangedFile[] | undefined): Bundle {
    const { policy, policyHash } = this.#sharing;
    const mode = policy.prompt_mode;
    if (turn.session.damage.length > 0) throw blocked("its session's log is damaged");
    let budget = TEXT_BUDGET;
    let truncated: true | undefined;
    const first = <T>(items: T[]): T[] => {
      if (items.length > MAX_LIST_LENGTH) truncated = true;
      return items.slice(0, MAX_LIST_LENGTH);
    };
    const clean = (text: string): string => {
      const room = Math.min(budget, MAX_TEXT_LENGTH);
      const visible = stripVTControlCharacters(text).replace(INVISIBLE, "");
      const scrubbed = this.#scrubPaths(this.#redactor.mask(visible));
      // A shorter path can bring a value within a rule's reach, so what results is masked and scanned once more.
      const whole = this.#checked(this.#redactor.mask(scrubbed), "its text still holds a secret after masking");
      if (whole.length > room) truncated = true;
      budget -= Math.min(whole.length, room);
      return whole.slice(0, room);
    };
    const name = (text: string | undefined): string | undefined =>
      text && this.#scrubPaths(this.#redactor.mask(text)).slice(0, 200);
    const source = turn.post?.user_git ?? turn.pre?.user_git;

    const bundle: Bundle = {
      format: "turnal-bundle",
      id: bundleIdOf(turn),
      policy_hash: policyHash,
      session: this.#checked(turn.sessionId, "its session's id looks like a secret"),
      turn: turn.number,
      agent: name(turn.adapter),
      model: name(turn.model),
      started_at: turn.startedAt,
      finished_at: turn.finishedAt as string,
      outcome: turn.outcome as string,
      commit_before: turn.pre?.user_git?.head,
      commit: source?.head,
      tool_calls: turn.toolCalls,
      tools: first(turn.toolNames).map((tool) => name(tool) ?? MASK),
      files_changed: changes?.length,
    };
    if (mode !== "metadata_only") {
      bundle.branch = name(source?.branch);
      bundle.files =
        changes &&
        first(changes).map(({ status, path, additions, deletions }) => {
          return { status, path: this.#redactor.mask(pathText(path)), additions, deletions };
        });
      if (mode === "redacted_text") bundle.prompt = turn.prompt && clean(turn.prompt);
      bundle.intents = first(turn.intents)
        .map(({ problem }) => clean(problem))
        .filter(Boolean);
      // The last reply is the one that sums up, so it is the last to be cut.
      bundle.replies = first(turn.replies.toReversed()).map(clean).filter(Boolean).reverse();
    }
    bundle.truncated = truncated;
    if (!BUNDLE_SCHEMAS[mode].safeParse(bundle).success) throw blocked("it does not fit the shared format");
    if (encodeJson(bundle).length > MAX_FILE_BYTES) throw blocked(`it is larger than ${MAX_FILE_BYTES >> 10} KiB`);
    return bundle;
  }

  #checked(text: string, problem: string): string {
    if (this.#redactor.find(text).length > 0) throw blocked(problem);
    return text;
  }
}

function blocked(reason: string): AppError {
  return new AppError("blocked-turn", reason);
}
