import {
  count,
  Empty,
  href,
  Loaded,
  Marked,
  Page,
  SearchBox,
  Segmented,
  setQuery,
  useResource,
  useRoute,
} from "@turnal/ui";
import type { SearchResults } from "@turritopsis/stage-search";
import { Search, SearchX } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { ProjectOverview } from "../server/overview.js";
import { StateBadge, stagePage } from "./parts.js";

export function SearchPage({ currents }: { currents: ProjectOverview["currents"] }): VNode {
  const { q = "", match = "", current = "" } = useRoute().query;
  const found = useResource<SearchResults>(q.trim() ? href(["api", "search"], { q, match, current }) : undefined, {
    keep: true,
  });
  // The first search builds the index, which can happen while the question is typed.
  useResource(q ? undefined : "/api/search?q=handoff&limit=1", { live: false });
  const stages = new Map(currents.flatMap((one) => one.stages.map((stage) => [stage.stage_id, stage] as const)));
  const hit = (
    key: number,
    { stage_id: id, title }: { stage_id: string; title: string },
    details: ComponentChildren,
  ): VNode => {
    const stage = stages.get(id);
    return (
      <a key={key} class="row" href={stagePage(id)} data-row>
        <div class="grow hit">
          <div class="facts">
            <span class="headline">{title}</span>
            <code>{id}</code>
            {stage && <StateBadge {...stage} />}
          </div>
          {details}
        </div>
      </a>
    );
  };
  const hitsOf = (answer: SearchResults): VNode[] =>
    answer.match === "exact"
      ? answer.results.map((result, at) =>
          hit(
            at,
            result,
            <>
              <div class="facts">{`Line ${result.line}, under ${result.heading}`}</div>
              <pre class="code text">
                {result.context.map((line) => (
                  <div key={line.line} class={line.match ? "" : "muted"}>
                    <Words text={line.text || " "} words={line.match ? [answer.query] : []} />
                  </div>
                ))}
              </pre>
            </>,
          ),
        )
      : answer.results.map((result, at) =>
          hit(
            at,
            result,
            <>
              <p>
                <Words text={result.summary} words={wordsOf(result.matched)} />
              </p>
              {result.matched.some(({ field }) => field === "body") && (
                <p class="facts">
                  <span>
                    <Words text={result.snippet} words={wordsOf(result.matched)} />
                  </span>
                </p>
              )}
              <div class="facts why">
                <span>Score {result.score.toFixed(1)}</span>
                {result.matched.map(({ field, score, terms }) => (
                  <span key={field} class="reason-chip">
                    <strong>{field.replace("_", " ")}</strong> {terms.join(", ")}{" "}
                    <span class="muted">
                      {score < 0 ? "" : "+"}
                      {score.toFixed(1)}
                    </span>
                  </span>
                ))}
              </div>
            </>,
          ),
        );
  return (
    <Page title="Search">
      <div class="actions">
        <SearchBox label="Ask a question, or type some words" />
        <Segmented
          label="Match"
          value={match}
          options={[
            ["", "Ranked"],
            ["exact", "Exact text"],
          ]}
          onChange={(to) => setQuery({ match: to })}
        />
        <select
          aria-label="Current"
          value={current}
          onChange={(event) => setQuery({ current: event.currentTarget.value })}
        >
          <option value="">All Currents</option>
          {currents.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </div>
      {!q.trim() ? (
        <Empty icon={Search} title="Search as your agents do">
          <p>
            This is the same search as theirs. Each result says which fields matched, so you can see why a Stage is
            found or missed.
          </p>
        </Empty>
      ) : (
        <Loaded from={found}>
          {(answer) =>
            answer.count === 0 ? (
              <Empty icon={SearchX} title="No Stage matches">
                <p>
                  If one should, add these words to its <code>Search hints</code> line.
                </p>
              </Empty>
            ) : (
              <div class="stack">
                <span class="facts" role="status">
                  {"truncated" in answer && "The first "}
                  {count(answer.count, "result")}
                </span>
                <div class="card">{hitsOf(answer)}</div>
              </div>
            )
          }
        </Loaded>
      )}
    </Page>
  );
}

const wordsOf = (matched: { terms: string[] }[]): string[] =>
  matched.flatMap(({ terms }) => terms.flatMap((term) => term.split(" → ")));

function Words({ text, words }: { text: string; words: string[] }): VNode {
  const escaped = words
    .filter(Boolean)
    .sort((left, right) => right.length - left.length)
    .map((word) => word.replace(/[$(-+.?[-^{-}]/g, "\\$&"));
  const found = escaped.length > 0 ? [...text.matchAll(new RegExp(escaped.join("|"), "gi"))] : [];
  return <Marked text={text} ranges={found.map(({ 0: word, index }) => [index, index + word.length])} />;
}
