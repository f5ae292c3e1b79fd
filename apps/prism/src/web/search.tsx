import {
  Badge,
  count,
  Empty,
  inert,
  Loaded,
  Marked,
  Page,
  SearchBox,
  Segmented,
  setQuery,
  Time,
  useResource,
  useRoute,
} from "@turnal/ui";
import { Search, SearchX } from "lucide-preact";
import type { VNode } from "preact";
import type { SearchView } from "../server/search.js";
import { projectApi, turnPage } from "./links.js";
import { Label } from "./parts.js";

export function SearchPage(): VNode {
  const { q = "", days = "" } = useRoute().query;
  const found = useResource<SearchView>(q.trim() ? projectApi(["search"], { q, days }) : undefined, {
    keep: true,
    live: false,
  });
  // A search brings the index up to date first, which can happen while the words are typed.
  useResource(q ? undefined : projectApi(["search"], { q: "turnal", days: 0 }), { live: false });
  return (
    <Page title="Search">
      <div class="actions">
        <SearchBox label="Search this project's turns" />
        <Segmented
          label="Period"
          value={days}
          options={[
            ["", "All"],
            ["30", "30 days"],
            ["7", "7 days"],
            ["1", "24 hours"],
          ]}
          onChange={(to) => setQuery({ days: to })}
        />
      </div>
      {!q.trim() ? (
        <Empty icon={Search} title="Find the turn that did it">
          <p>Search prompts, replies, intents, commands, paths and the lines that agents added.</p>
        </Empty>
      ) : (
        <Loaded from={found} waiting="Searching. The first time, this reads the whole history…">
          {({ hits, limit }) =>
            hits.length === 0 ? (
              <Empty icon={SearchX} title="No turn matches">
                <p>Try fewer words, a file's name or a longer period.</p>
              </Empty>
            ) : (
              <div class="stack">
                <span class="facts" role="status">
                  {hits.length < limit ? count(hits.length, "turn") : `The best ${limit} turns`}
                </span>
                <div class="card">
                  {hits.map(({ snippet, ...hit }) => (
                    <a key={hit.label} class="row" href={turnPage(hit)} data-row>
                      <div class="grow hit">
                        <div class="clip headline">{hit.prompt || "No prompt recorded"}</div>
                        {snippet && (
                          <p>
                            <Badge>{snippet.field}</Badge> <Marked text={snippet.text} ranges={snippet.highlights} />
                          </p>
                        )}
                        <div class="facts one-line">
                          <Label session={hit.session} text={hit.label} />
                          <Time at={hit.time} />
                          {hit.isPartial && <Badge tone="warn">some words</Badge>}
                          <span class="clip mono">{inert(hit.paths.join("  "))}</span>
                        </div>
                      </div>
                    </a>
                  ))}
                </div>
              </div>
            )
          }
        </Loaded>
      )}
    </Page>
  );
}
