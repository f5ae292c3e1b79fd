import {
  Badge,
  count,
  Empty,
  Highlighted,
  inert,
  Loaded,
  languageOf,
  Page,
  Pager,
  SearchBox,
  setQuery,
  Time,
  useHighlighted,
  useResource,
  useRoute,
} from "@turnal/ui";
import { FileCode, SearchX } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { BlameView, FileList, OriginView } from "../server/blame.js";
import { pageOf, projectApi, turnPage } from "./links.js";
import { colourOf, Label } from "./parts.js";

const KINDS: Record<OriginView["kind"], string> = {
  turn: "",
  baseline: "There when recording began",
  outside: "Changed outside any turn",
  rollback: "Brought in by a rollback",
  ambiguous: "The snapshots leave doubt about who made this change",
  concurrent: "Several turns were writing at once",
};
const DOUBTS = {
  late: "stated late",
  out_of_scope: "out of scope",
  late_out_of_scope: "late, out of scope",
  redacted: "redacted",
};

export function FilesPage(): VNode {
  const { q } = useRoute().query;
  const list = useResource<FileList>(projectApi(["files"], { q }), { keep: true });
  return (
    <Page title="Blame" lead="Choose a file to see which turn wrote each line, and why.">
      <div class="actions">
        <SearchBox label="Find a file" />
      </div>
      <Loaded from={list}>
        {({ files, total }) =>
          total === 0 ? (
            <Empty icon={SearchX} title="No captured file matches">
              {q && (
                <p>
                  For a file that is newer than the last snapshot,{" "}
                  <a href={pageOf(["blame"], { path: q })}>open it by this path</a>.
                </p>
              )}
            </Empty>
          ) : (
            <div class="card">
              {files.map(({ path, changedBy }) => (
                <a key={path} class="row slim" href={pageOf(["blame"], { path })} data-row>
                  <FileCode class="muted" />
                  <span class="grow clip mono">{inert(path)}</span>
                  {changedBy && <Label session={changedBy.session} text={changedBy.label} />}
                </a>
              ))}
              {total > files.length && (
                <p class="row muted">{`The first ${files.length} of ${count(total, "file")}. Type to narrow them down.`}</p>
              )}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

export function BlamePage({ path }: { path: string }): VNode {
  const { query } = useRoute();
  const offset = Number(query.offset) || 0;
  const view = useResource<BlameView>(projectApi(["blame"], { path, offset }));
  return (
    <Page
      wide
      title={inert(path)}
      crumbs={<a href={pageOf(["blame"])}>Blame</a>}
      lead={view.data && `${count(view.data.total, "line")}, as the file is on disk now`}
    >
      <Loaded from={view} waiting="Tracing each line. The first time, this reads the whole history…">
        {(blame) => (
          <>
            <Pager
              what="Lines"
              offset={offset}
              pageSize={blame.pageSize}
              total={blame.total}
              onMove={(to) => setQuery({ offset: to, line: undefined })}
            />
            {blame.total === 0 ? (
              <p class="card filler">The file is empty.</p>
            ) : (
              <Lines blame={blame} chosen={Number(query.line)} />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Lines({ blame: { path, blocks, origins }, chosen }: { blame: BlameView; chosen: number }): VNode {
  const [tokens = []] = useHighlighted(
    useMemo(() => [blocks.flatMap(({ lines }) => lines.map(inert))], [blocks]),
    languageOf(path),
  );
  useEffect(() => document.querySelector(".chosen")?.scrollIntoView({ block: "center" }), []);
  const start = blocks[0]?.first ?? 1;
  return (
    <div class="card">
      {blocks.map(({ origin: at, first, lines }) => {
        const origin = origins[at] as OriginView;
        const session = origin.kind === "turn" ? origin.turns[0]?.session : undefined;
        return (
          <div key={first} class="blame" style={session && colourOf(session)}>
            <Origin {...origin} isBrief={lines.length === 1} />
            <div class="diff">
              {lines.map((_, row) => (
                <div key={row} class={first + row === chosen ? "diff-row chosen" : "diff-row"}>
                  <button
                    type="button"
                    class="gutter"
                    tabIndex={-1}
                    aria-label={`Link to line ${first + row}`}
                    data-number={first + row}
                    onClick={() => setQuery({ line: first + row })}
                  />
                  <span class="line">
                    <Highlighted tokens={tokens[first + row - start]} />
                  </span>
                </div>
              ))}
            </div>
          </div>
        );
      })}
    </div>
  );
}

function Origin({ kind, turns, intent, time, isBrief }: OriginView & { isBrief: boolean }): VNode {
  const why = intent?.problem ?? (kind === "turn" ? turns[0]?.prompt : KINDS[kind]);
  const story = [
    KINDS[kind],
    intent && `Intent: ${intent.problem}`,
    ...turns.map(({ label, prompt }) => `${label}: ${prompt ?? "no prompt"}`),
  ];
  const isLine = isBrief || turns.length === 0;
  return (
    <div class="origin" title={story.filter(Boolean).join("\n")}>
      <div class="facts one-line">
        {turns.map((turn) => (
          <a key={turn.label} href={turnPage(turn)} data-row>
            <Label session={turn.session} text={turn.label} />
          </a>
        ))}
        {(kind === "ambiguous" || kind === "concurrent") && <Badge tone="warn">{kind}</Badge>}
        {intent && intent.status !== "captured" && (
          <Badge tone="warn" title="Low confidence that the intent explains this change">
            {DOUBTS[intent.status]}
          </Badge>
        )}
        <span class="grow clip">{isLine && why}</span>
        <Time at={time} />
      </div>
      {!isLine && (
        <div class="clip">
          {!intent && kind === "turn" && <span class="muted">Asked: </span>}
          {why}
        </div>
      )}
    </div>
  );
}
