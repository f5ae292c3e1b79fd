import { type ChangedFile, changedFiles, pathText, streamBlobPatch, streamObjects } from "@turnal/checkpoint-store";
import type { Call } from "@turnal/local-server";
import { AppError } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";

const FILES_PER_PAGE = 50;
const LINES_PER_PAGE = 1000;
export const MAX_LINE_LENGTH = 2000;
const MAX_PATCH_BYTES = 32 << 20;
const WHOLE_FILE = 1e8;

export interface Totals {
  files: number;
  additions: number;
  deletions: number;
}

export interface FileEntry extends Partial<Pick<ChangedFile, "oldBlob" | "newBlob" | "additions" | "deletions">> {
  status: string;
  path: string;
  oldPath?: string | undefined;
  note?: string | undefined;
}

export interface ChangeList {
  totals: Totals;
  pageSize: number;
  files: FileEntry[];
  uncaptured: string[];
}

export interface PatchPage {
  hunks: { oldStart: number; newStart: number; heading: string; lines: string[] }[];
  /** The lines of the whole patch. */
  total: number;
  pageSize: number;
  isBinary: boolean;
  hasCutLines: boolean;
  /** The patch goes on beyond what was read. */
  isPartial: boolean;
}

export function totalsOf(files: ChangedFile[]): Totals {
  const sum = (field: "additions" | "deletions"): number =>
    files.reduce((total, file) => total + (file[field] ?? 0), 0);
  return { files: files.length, additions: sum("additions"), deletions: sum("deletions") };
}

function objectId(given = ""): string {
  if (/^[0-9a-f]{40}$/.test(given)) return given;
  throw new AppError("invalid-input", "A checkpoint or a file version is named by 40 hexadecimal digits.");
}

export async function changeList(workspace: Workspace, query: Call["query"], offset: number): Promise<ChangeList> {
  const { files, uncaptured } = await changedFiles(workspace, { from: objectId(query.from), to: objectId(query.to) });
  const named = (file: ChangedFile): FileEntry => ({
    ...file,
    path: pathText(file.path),
    oldPath: file.oldPath && pathText(file.oldPath),
  });
  return {
    totals: totalsOf(files),
    pageSize: FILES_PER_PAGE,
    files: files.slice(offset, offset + FILES_PER_PAGE).map(named),
    uncaptured: uncaptured.map(pathText),
  };
}

/** One page of the patch between two versions of a file. Either may be missing. */
export async function patchPage(workspace: Workspace, query: Call["query"], offset: number): Promise<PatchPage> {
  const isEdit = query.from && query.to;
  const { bytes, isPartial } = await readUpToLimit(
    isEdit
      ? streamBlobPatch(workspace, objectId(query.from), objectId(query.to), query.whole ? WHOLE_FILE : undefined)
      : contentOf(workspace, objectId(query.from || query.to)),
  );
  const lines = bytes.toString().split("\n");
  const endsInNewline = lines.at(-1) === "";
  if (endsInNewline) lines.pop();
  const page: PatchPage = {
    hunks: [],
    total: 0,
    pageSize: LINES_PER_PAGE,
    isBinary: false,
    hasCutLines: false,
    isPartial,
  };
  page.isBinary = isEdit
    ? lines.slice(0, 4).some((line) => line.startsWith("Binary files "))
    : bytes.subarray(0, 8000).includes(0);
  if (page.isBinary) return page;
  const sign = query.to ? "+" : "-";
  const ending = endsInNewline || isPartial ? [] : ["\\"];
  return fillPage(page, isEdit ? lines : ["@@ -1 +1 @@", ...lines.map((line) => sign + line), ...ending], offset);
}

function fillPage(page: PatchPage, patch: string[], offset: number): PatchPage {
  let next: { oldStart: number; newStart: number; heading: string } | undefined;
  let hunk: PatchPage["hunks"][number] | undefined;
  for (const line of patch) {
    const header = line[0] === "@" && /^@@ -(\d+)\S* \+(\d+)\S* @@ ?(.*)/s.exec(line);
    if (header)
      [next, hunk] = [
        { oldStart: Number(header[1]), newStart: Number(header[2]), heading: header[3] ?? "" },
        undefined,
      ];
    if (header || !next) continue;
    const isNote = line[0] === "\\";
    if (!isNote) page.total++;
    if (page.total > offset && page.total <= offset + page.pageSize) {
      if (!hunk) {
        hunk = { ...next, lines: [] };
        page.hunks.push(hunk);
      }
      page.hasCutLines ||= line.length > MAX_LINE_LENGTH + 1;
      hunk.lines.push(line.slice(0, MAX_LINE_LENGTH + 1));
    }
    if (!isNote && line[0] !== "+") next.oldStart++;
    if (!isNote && line[0] !== "-") next.newStart++;
  }
  return page;
}

async function* contentOf(workspace: Workspace, blob: string): AsyncGenerator<Buffer> {
  for await (const { data } of streamObjects(workspace, [blob])) yield data;
}

async function readUpToLimit(chunks: AsyncIterable<Buffer>): Promise<{ bytes: Buffer; isPartial: boolean }> {
  const read: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    read.push(chunk);
    size += chunk.length;
    if (size > MAX_PATCH_BYTES) break;
  }
  return { bytes: Buffer.concat(read), isPartial: size > MAX_PATCH_BYTES };
}
