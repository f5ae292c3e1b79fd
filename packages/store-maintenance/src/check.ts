import { checkObjects, listRefs, missingObjects } from "@turnal/checkpoint-store";
import {
  type Attachment,
  commitsNeededBy,
  type LogEvent,
  listStreams,
  readAttachment,
  readLog,
  type Stream,
} from "@turnal/event-log";
import { toAppError } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";

export type OnProgress = (progress: { done: number; total: number }) => void;

export interface CheckedStream extends Stream {
  /** The length of the log up to its last whole line. */
  bytes: number;
  turns: number;
}

export interface StoreCheck {
  streams: CheckedStream[];
  events: number;
  checkpoints: number;
  problems: string[];
}

const MAX_PROBLEMS_EACH = 3;

/** Verifies every chain, attachment and checkpoint. It only reads. With `contents`, Git also hashes every object. */
export async function checkStore(
  workspace: Workspace,
  { contents = true, onProgress }: { contents?: boolean; onProgress?: OnProgress | undefined } = {},
): Promise<StoreCheck> {
  const { git, log } = workspace.layout;
  const result: StoreCheck = { streams: [], events: 0, checkpoints: 0, problems: [] };
  const sessionOf = new Map<string, string>();
  const all = listStreams(log);
  for (const stream of all) {
    onProgress?.({ done: result.streams.length, total: all.length });
    const checked = { ...stream, bytes: 0, turns: 0 };
    const problems = new Set<string>();
    for (const { event, damage, end } of readLog(stream)) {
      checked.bytes = end;
      const problem = damage ?? (event && attachmentProblem(stream, event));
      if (problem && problems.size < MAX_PROBLEMS_EACH) problems.add(problem);
      if (!event) continue;
      result.events++;
      if (event.type === "turn.start") checked.turns++;
      for (const commit of commitsNeededBy(event)) sessionOf.set(commit, stream.sessionId);
    }
    result.streams.push(checked);
    for (const problem of problems) result.problems.push(`Session ${stream.sessionId}: ${problem}`);
  }

  result.checkpoints = sessionOf.size;
  try {
    const missing = await missingObjects(workspace, git, [...sessionOf.keys()]);
    for (const commit of missing)
      result.problems.push(`Session ${sessionOf.get(commit)}: checkpoint ${commit} is missing`);
    if (missing.length === 0)
      await checkObjects(workspace, git, [...listRefs(git).values(), ...sessionOf.keys()], contents);
  } catch (error) {
    result.problems.push(`The Git objects are damaged: ${toAppError(error).message.slice(0, 600)}`);
  }
  return result;
}

function attachmentProblem(stream: Stream, { raw_ref, payload }: LogEvent): string | undefined {
  const { input_ref, output_ref } = payload as { input_ref?: Attachment; output_ref?: Attachment };
  const byOffset = new Map([raw_ref, input_ref, output_ref].flatMap((ref) => (ref ? [[ref.offset, ref]] : [])));
  try {
    for (const ref of byOffset.values()) readAttachment(stream, ref);
    return undefined;
  } catch (error) {
    return toAppError(error).message;
  }
}
