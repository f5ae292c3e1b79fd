import {
  type ApiError,
  Badge,
  count,
  Dialog,
  DiffStyleSwitch,
  Empty,
  Failure,
  href,
  Loaded,
  Notice,
  navigate,
  Page,
  Pager,
  request,
  Section,
  setQuery,
  TextDiff,
  Time,
  useResource,
  useRoute,
} from "@turnal/ui";
import { History, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ChangeDetail, HistoryPage as Changes } from "../server/history.js";
import type { Version } from "./draft.js";
import { stageApi, stagePage } from "./parts.js";

const PAGE_SIZE = 50;

export function HistoryPage(): VNode {
  const { query } = useRoute();
  const offset = Number(query.offset) || 0;
  const changes = useResource<Changes>(href(["api", "history"], { stage_id: query.stage, offset, limit: PAGE_SIZE }));
  const crumbs = query.stage && (
    <>
      <a href="/history">All history</a>/<a href={stagePage(query.stage)}>{query.stage}</a>
    </>
  );
  return (
    <Page title="History" crumbs={crumbs} lead={changes.data && `${count(changes.data.total, "change")}, newest first`}>
      <Loaded from={changes}>
        {({ entries, total }) =>
          total === 0 ? (
            <Empty icon={History} title="No changes yet">
              <p>Every change, by a person or an agent, is listed here with its diff, and can be restored.</p>
            </Empty>
          ) : (
            <>
              <div class="card">
                {entries.map(({ number, stage_id: id, current, mode, actor, reason, timestamp }) => (
                  <a key={number} class="row" href={href(["history", number])} data-row>
                    <div class="grow">
                      <div class="facts">
                        <code class="headline">{id || current}</code>
                        <Badge tone={mode === "remove" ? "bad" : mode === "create" ? "good" : "neutral"}>{mode}</Badge>
                      </div>
                      <div class="clip muted">{reason ?? "No reason given"}</div>
                    </div>
                    <div class="row-end muted">
                      <span>{actor.slice(0, 30)}</span>
                      <Time at={timestamp} />
                    </div>
                  </a>
                ))}
              </div>
              <Pager
                what="Changes"
                offset={offset}
                pageSize={PAGE_SIZE}
                total={total}
                onMove={(to) => setQuery({ offset: to })}
              />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

export function ChangePage({ number }: { number: string }): VNode {
  const detail = useResource<ChangeDetail>(href(["api", "changes", number]));
  return <Loaded from={detail}>{(data) => <Change {...data} />}</Loaded>;
}

function Change({ entry, before_body: before, after_body: after, present }: ChangeDetail): VNode {
  const {
    stage_id: id,
    mode,
    actor,
    timestamp,
    reason,
    verification,
    commit,
    section,
    previous_id: previousId,
  } = entry;
  const [chosen, setChosen] = useState<Version>();
  const offer = (label: string, revision: string, body: string | null): VNode | null =>
    revision && body !== null && revision !== present?.revision ? (
      <button type="button" onClick={() => setChosen({ revision, body })}>
        <Undo2 />
        {label}
      </button>
    ) : null;
  const facts = {
    Reason: reason,
    Section: section,
    "Earlier id": previousId,
    Checks: [verification].flat().join("; "),
    Commit: commit,
  };
  return (
    <Page
      wide
      title={present?.title || id || `Current ${entry.current}`}
      crumbs={
        <>
          <a href="/history">History</a>
          {id && (
            <>
              /<a href={stagePage(id)}>{id}</a>
            </>
          )}
        </>
      }
      lead={
        <>
          <Badge>{mode}</Badge>
          <span>by {actor}</span>
          <Time at={timestamp} as="full" />
        </>
      }
      actions={
        <>
          {offer("Restore the text before…", entry.before_revision, before)}
          {offer("Restore the text after…", entry.after_revision, after)}
        </>
      }
    >
      {Object.values(facts).some(Boolean) && (
        <dl class="card padded metadata">
          {Object.entries(facts).map(
            ([name, value]) =>
              value && (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd>{String(value)}</dd>
                </div>
              ),
          )}
        </dl>
      )}
      {before === null || after === null ? (
        <Notice tone="warn">
          The text {before === null ? "before" : "after"} this change was not kept, so there is no diff. If the store is
          in Git, an earlier commit may hold it.
        </Notice>
      ) : (
        id && (
          <Section
            title="Changes"
            aside={
              <div class="actions end">
                <DiffStyleSwitch />
              </div>
            }
          >
            <div class="card">
              <TextDiff before={before} after={after} />
            </div>
          </Section>
        )
      )}
      {chosen && <Restore id={id} version={chosen} present={present} onClose={() => setChosen(undefined)} />}
    </Page>
  );
}

function Restore({
  id,
  version,
  present,
  onClose,
}: {
  id: string;
  version: Version;
  present: Version | null;
  onClose(): void;
}): VNode {
  const [error, setError] = useState<ApiError>();
  const restore = (): void => {
    // No Stage has this revision, so one that was created meanwhile is not overwritten.
    const expected = present?.revision ?? "absent";
    request(`${stageApi(id)}/restore`, "POST", { revision: version.revision, expected_revision: expected }).then(
      () => navigate(stagePage(id)),
      setError,
    );
  };
  return (
    <Dialog wide title={`Restore ${id}`} onClose={onClose}>
      <p class="muted">
        {present
          ? "This is how the Stage will change. Its present text stays in the history."
          : "No Stage has this id now, so it is added again."}
      </p>
      <div class="card">
        <TextDiff before={present?.body ?? ""} after={version.body} />
      </div>
      {error && <Failure error={error} />}
      <div class="actions end">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={restore}>
          Restore
        </button>
      </div>
    </Dialog>
  );
}
