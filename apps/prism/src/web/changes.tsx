import {
  Badge,
  DiffStyleSwitch,
  DiffView,
  inert,
  Loaded,
  languageOf,
  Notice,
  Pager,
  Section,
  type Tone,
  useResource,
} from "@turnal/ui";
import { ChevronRight, FileCode, UnfoldVertical } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ChangeList, FileEntry, PatchPage } from "../server/diffs.js";
import { pageOf, projectApi } from "./links.js";
import { Stat } from "./parts.js";

const STATUSES: Record<string, [string, Tone]> = {
  A: ["added", "good"],
  D: ["deleted", "bad"],
  R: ["renamed", "accent"],
  T: ["type changed", "warn"],
};
const LINE_HEIGHT = 20;

export function Changes({
  title,
  from,
  to,
  children,
}: {
  title: string;
  from: string;
  to: string;
  children?: ComponentChildren;
}): VNode {
  const [offset, setOffset] = useState(0);
  const list = useResource<ChangeList>(projectApi(["changes"], { from, to, offset }), { live: false, keep: true });
  return (
    <Section
      title={title}
      aside={
        <>
          {list.data && <Stat {...list.data.totals} />}
          <div class="actions end">
            <DiffStyleSwitch />
          </div>
        </>
      }
    >
      {children}
      <Loaded from={list}>
        {({ files, totals, pageSize, uncaptured }) => (
          <>
            {uncaptured.length > 0 && (
              <Notice tone="warn">
                Not compared, because one side did not capture them:{" "}
                <code>{inert(uncaptured.slice(0, 20).join(", "))}</code>
                {uncaptured.length > 20 && ` and ${uncaptured.length - 20} more`}
              </Notice>
            )}
            {totals.files === 0 && <p class="card filler">No file changed.</p>}
            <Pager what="Files" offset={offset} pageSize={pageSize} total={totals.files} onMove={setOffset} />
            {files.map((file) => (
              <FileDiff key={file.path} file={file} />
            ))}
          </>
        )}
      </Loaded>
    </Section>
  );
}

/** Fetches its patch when it comes near the screen. */
export function FileDiff({ file }: { file: FileEntry }): VNode {
  const { status, path, oldPath, oldBlob: from, newBlob: to, additions, deletions, note } = file;
  const card = useRef<HTMLElement>(null);
  const [[isOpen, setOpen], [isNear, setNear], [isWhole, setWhole]] = [
    useState(true),
    useState(false),
    useState(false),
  ];
  const [offset, setOffset] = useState(0);
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && setNear(true), {
      rootMargin: "800px",
    });
    observer.observe(card.current as Element);
    return () => observer.disconnect();
  }, []);
  const url = projectApi(["patch"], { from, to, offset, whole: isWhole ? 1 : undefined });
  const patch = useResource<PatchPage>(isNear && isOpen && from !== to ? url : undefined, { live: false, keep: true });
  const [word, tone] = STATUSES[status] ?? [];
  const toggleWhole = (): void => {
    setWhole(!isWhole);
    setOffset(0);
  };
  const moveTo = (line: number): void => {
    setOffset(line);
    card.current?.scrollIntoView();
  };
  const body = ({ hunks, total, pageSize, isBinary, hasCutLines, isPartial }: PatchPage): VNode => {
    if (isBinary || total === 0)
      return <p class="filler">{isBinary ? "A binary file, which has no lines to show." : "An empty file."}</p>;
    const pager = <Pager what="A large patch: lines" {...{ offset, pageSize, total }} onMove={moveTo} />;
    return (
      <>
        {pager}
        <DiffView hunks={hunks} language={languageOf(path)} style={from && to ? undefined : "unified"} />
        {hasCutLines && (
          <p class="filler">
            Very long lines are cut. <code>turnal diff</code> prints them whole.
          </p>
        )}
        {isPartial && (
          <p class="filler">
            Only the first 32 MB of this patch were read. <code>turnal diff</code> prints it all.
          </p>
        )}
        {pager}
      </>
    );
  };
  const expectedLines = Math.min((additions ?? 0) + (deletions ?? 0) + 4, 1000);
  return (
    <article class="card file" ref={card} aria-label={path}>
      <header class="card-head">
        <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} data-row>
          <ChevronRight />
          <span class="clip mono" title={path}>
            {inert(oldPath ? `${oldPath} → ${path}` : path)}
          </span>
        </button>
        {word && <Badge tone={tone}>{word}</Badge>}
        <span class="grow clip facts-end" title={note}>
          {note}
        </span>
        <Stat additions={additions} deletions={deletions} />
        {from && to && from !== to && (
          <button
            type="button"
            class="icon"
            aria-pressed={isWhole}
            aria-label="Show the whole file"
            title="Show the whole file"
            onClick={toggleWhole}
          >
            <UnfoldVertical />
          </button>
        )}
        {to && (
          <a
            class="button icon"
            href={pageOf(["blame"], { path })}
            aria-label="Blame this file"
            title="Blame this file"
          >
            <FileCode />
          </a>
        )}
      </header>
      {isOpen &&
        (from === to ? (
          <p class="filler">{oldPath ? "The content is the same." : "Only its mode differs."}</p>
        ) : (
          <div style={{ minHeight: patch.data || patch.error ? undefined : `${expectedLines * LINE_HEIGHT}px` }}>
            <Loaded from={patch}>{body}</Loaded>
          </div>
        ))}
    </article>
  );
}
