import type { Redactor } from "@turnal/redaction";
import { readStart } from "@turritopsis/stage-scan";
import { citedPaths, clip, type StageStore, verificationDate } from "@turritopsis/stage-store";
import type { Candidate } from "./candidates.js";
import type { GitChanges } from "./git-changes.js";

export interface EvidenceBlock {
  /** A path from the project's root, or `signal:missing_paths`. */
  id: string;
  content: string;
  truncated?: true;
}

export interface Evidence {
  blocks: EvidenceBlock[];
  /** The content hash of each cited or shown file, taken before it was read. */
  hashes: Map<string, string | undefined>;
  /** Cited files that changed and that the model cannot be shown. */
  unseen: string[];
}

export interface EvidenceSources {
  store: StageStore;
  git: GitChanges;
  redactor: Redactor;
  /** Listed by Git, and neither withheld nor denied. */
  maySend(path: string): boolean;
}

const MAX_BLOCKS = 9;
const MAX_FILE_BYTES = 300_000;
const BLOCK_CHARACTERS = 10_000;

/** The project's files that bear on a Stage: those it cites and that changed, its other citations, related changes. */
export async function gatherEvidence(
  { stage, reasons }: Candidate,
  { store, git, redactor, maySend }: EvidenceSources,
): Promise<Evidence> {
  const root = store.layout.projectRoot;
  const pathsOf = (kind: string): string[] => reasons.find((reason) => reason.kind === kind)?.evidence ?? [];
  const [changed, missing] = [pathsOf("changed_files"), pathsOf("missing_paths")];
  const blocks: EvidenceBlock[] = [];
  if (missing.length > 0)
    blocks.push({
      id: "signal:missing_paths",
      content: `These files no longer exist: ${missing.slice(0, 20).join(", ")}`,
    });
  const hashes = new Map<string, string | undefined>();
  for (const path of new Set([...changed, ...citedPaths(stage.body, root), ...pathsOf("related_git_changes")])) {
    hashes.set(path, store.files.hash(path));
    const file = blocks.length < MAX_BLOCKS && maySend(path) ? readStart(root, path, MAX_FILE_BYTES) : undefined;
    if (!file || file.isCut || repeatsStage(file.text, stage.body)) continue;
    const text = redactor.mask(file.text);
    if (text.length <= BLOCK_CHARACTERS) blocks.push({ id: path, content: text });
    else
      blocks.push({
        id: path,
        content: excerpt(text, await git.linesSince(verificationDate(stage), path)),
        truncated: true,
      });
  }
  return { blocks, hashes, unseen: changed.filter((path) => !blocks.some(({ id }) => id === path)) };
}

/** An export or a draft of the Stage is its own text again. */
function repeatsStage(text: string, body: string): boolean {
  return /^<!-- Stage: /m.test(text) || text.replaceAll("\r\n", "\n").includes(body.trim());
}

/** A long file's start and its changed parts. They are cut from the masked text, as a diff could begin inside a key. */
function excerpt(text: string, changed: [first: number, count: number][]): string {
  const lines = text.split("\n");
  const parts = changed.map(
    ([first, count]) => `\n[from line ${first}]\n${lines.slice(first - 1, first - 1 + count).join("\n")}`,
  );
  const changes = clip(parts.join(""), BLOCK_CHARACTERS * 0.8);
  return clip(text, BLOCK_CHARACTERS - changes.length) + changes;
}
