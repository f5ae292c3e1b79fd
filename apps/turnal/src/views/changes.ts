import { type ChangedFile, type Changes, pathText } from "@turnal/checkpoint-store";
import { count, showPath, some, table } from "../terminal/format.js";
import { dim, type Line, type Segment, type Style, styled } from "../terminal/output.js";

const STATUS_STYLES: Record<string, Style> = { A: "green", D: "red" };

export function uncapturedNote({ uncaptured }: Changes): Line[] {
  const text = `Not compared, because one side does not capture them: ${some(uncaptured.map(showPath))}`;
  return uncaptured.length > 0 ? [styled("yellow", text)] : [];
}

export function lineCount(files: ChangedFile[], field: "additions" | "deletions"): number {
  return files.reduce((total, file) => total + (file[field] ?? 0), 0);
}

/** Such as "3 files +10 -2". */
export function changeTotals(files: ChangedFile[]): Segment[] {
  if (files.length === 0) return [dim("no changes")];
  return [
    `${count(files.length, "file")} `,
    styled("green", `+${lineCount(files, "additions")}`),
    " ",
    styled("red", `-${lineCount(files, "deletions")}`),
  ];
}

export function changeTable(files: ChangedFile[], indent = ""): Line[] {
  const rows = files.map(({ status, path, oldPath, additions, deletions }): Segment[] => [
    styled(STATUS_STYLES[status] ?? "yellow", indent + status),
    oldPath === undefined ? showPath(path) : `${showPath(oldPath)} -> ${showPath(path)}`,
    dim(additions === undefined ? "binary" : `+${additions} -${deletions}`),
  ]);
  return table(rows);
}

export function changedFileJson({ status, path, oldPath, additions, deletions }: ChangedFile): object {
  const binary = additions === undefined || undefined;
  return { status, path: pathText(path), old_path: oldPath && pathText(oldPath), additions, deletions, binary };
}
