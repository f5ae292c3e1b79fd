import { structuredPatch } from "diff";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Highlighted, inert, useHighlighted } from "./code.js";
import { Segmented } from "./controls.js";
import { type DiffLine, type Hunk, linesOf, pairUp } from "./diff-rows.js";
import { useKey } from "./keys.js";
import { useStored } from "./stored.js";

export type { Hunk };

type DiffStyle = "unified" | "split";

const SIGNS = { same: " ", added: "+", removed: "−" };
const DIFF_TIMEOUT_MS = 500;
const useDiffStyle = (): [DiffStyle, (style: DiffStyle) => void] => useStored<DiffStyle>("diff-style", "unified");

export function DiffStyleSwitch(): VNode {
  const [style, setStyle] = useDiffStyle();
  useKey("s", "Unified or side-by-side diffs", () => setStyle(style === "split" ? "unified" : "split"));
  return (
    <Segmented
      label="Diff layout"
      value={style}
      onChange={setStyle}
      options={[
        ["unified", "Unified"],
        ["split", "Side by side"],
      ]}
    />
  );
}

export function DiffView({
  hunks,
  language,
  style,
}: {
  hunks: Hunk[];
  language: string;
  style?: DiffStyle | undefined;
}): VNode {
  const [preferred] = useDiffStyle();
  const isSplit = (style ?? preferred) === "split";
  const { parsed, sides } = useMemo(() => {
    const all = hunks.map((hunk) => {
      const lines = linesOf({ ...hunk, lines: hunk.lines.map(inert) });
      return { ...hunk, lines, pairs: pairUp(lines) };
    });
    const without = (lines: DiffLine[], kind: string): string[] =>
      lines.flatMap((line) => (line.kind === kind ? [] : line.text));
    return { parsed: all, sides: all.flatMap(({ lines }) => [without(lines, "added"), without(lines, "removed")]) };
  }, [hunks]);
  const highlighted = useHighlighted(sides, language);
  return (
    <div class={isSplit ? "diff split" : "diff unified"}>
      {parsed.map(({ oldStart, newStart, heading, lines, pairs }, at) => {
        const cell = (line: DiffLine | undefined): VNode => {
          if (!line) return <span class="line absent" />;
          const { kind, oldNumber = 0, newNumber = 0, marks, lacksNewline } = line;
          const tokens =
            kind === "removed"
              ? highlighted[2 * at]?.[oldNumber - oldStart]
              : highlighted[2 * at + 1]?.[newNumber - newStart];
          return (
            <span class={`line ${kind}`} data-sign={SIGNS[kind]}>
              <Highlighted tokens={tokens} marks={marks} />
              {lacksNewline && <i class="line-note">no newline at end</i>}
            </span>
          );
        };
        const gutter = (line: DiffLine | undefined, side: "oldNumber" | "newNumber"): VNode => (
          <span class={`gutter ${line?.kind ?? "absent"}`} data-number={line?.[side]} />
        );
        return [
          (at > 0 || oldStart > 1) && <div key="head" class="hunk-head">{`⋯  ${inert(heading ?? "")}`}</div>,
          isSplit
            ? pairs.map(([before, after], row) => (
                <div key={row} class="diff-row">
                  {gutter(before, "oldNumber")}
                  {cell(before)}
                  {gutter(after, "newNumber")}
                  {cell(after)}
                </div>
              ))
            : lines.map((line, row) => (
                <div key={row} class="diff-row">
                  {gutter(line, "oldNumber")}
                  {gutter(line, "newNumber")}
                  {cell(line)}
                </div>
              )),
        ];
      })}
    </div>
  );
}

/** Compares two Markdown texts in the browser. */
export function TextDiff({ before, after, style }: { before: string; after: string; style?: DiffStyle }): VNode {
  const hunks = useMemo((): Hunk[] => {
    const patch = structuredPatch("", "", before, after, "", "", { context: 3, timeout: DIFF_TIMEOUT_MS });
    const signed = (sign: string, text: string): string[] => text.split("\n").map((line) => sign + line);
    return patch?.hunks ?? [{ oldStart: 1, newStart: 1, lines: [...signed("-", before), ...signed("+", after)] }];
  }, [before, after]);
  return hunks.length > 0 ? (
    <DiffView hunks={hunks} language="" style={style} />
  ) : (
    <p class="filler">The text is the same.</p>
  );
}
