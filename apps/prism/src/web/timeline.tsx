import {
  Command,
  count,
  dayName,
  duration,
  Empty,
  Loaded,
  Notice,
  Page,
  Section,
  setQuery,
  Time,
  useResource,
  useRoute,
} from "@turnal/ui";
import { Bookmark, GitCommitVertical, TriangleAlert, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import type { MarkEntry, TimelinePage as Timeline, TurnEntry } from "../server/timeline.js";
import { pageOf, projectApi, turnPage } from "./links.js";
import { colourOf, Label, Stat, TurnBadges } from "./parts.js";

const MARK_ICONS = { save: Bookmark, rollback: Undo2, gap: TriangleAlert };

export function TimelinePage({ session }: { session?: string }): VNode {
  const { before } = useRoute().query;
  const timeline = useResource<Timeline>(projectApi(["timeline"], { session, before }));
  const shown = timeline.data?.session;
  const here = session ? ["sessions", session] : [];
  const lead = shown
    ? [count(shown.turns, "turn"), shown.adapter, shown.model, shown.id].map(
        (fact) => fact && <span key={fact}>{fact}</span>,
      )
    : !session && "What your agents did, as it happens.";
  return (
    <Page
      title={session ? (shown?.label ?? "Session") : "Timeline"}
      lead={lead}
      crumbs={session && <a href={pageOf(["sessions"])}>Sessions</a>}
    >
      <Loaded from={timeline} waiting="Reading the sessions…">
        {({ entries, older, damaged }) => (
          <>
            {damaged.length > 0 && (
              <Notice tone="bad">
                <strong>Some logs are damaged. Their intact events are shown.</strong>
                <ul>
                  {damaged.map((text) => (
                    <li key={text}>{text}</li>
                  ))}
                </ul>
              </Notice>
            )}
            {!before && !entries.some(({ kind }) => kind === "turn") && <NothingRecorded />}
            {byDay(entries).map(([day, own]) => (
              <Section key={day} title={day}>
                <div class="card timeline">
                  {own.map((entry) =>
                    entry.kind === "turn" ? (
                      <TurnRow key={entry.label} turn={entry} />
                    ) : (
                      <MarkRow key={entry.time} mark={entry} />
                    ),
                  )}
                </div>
              </Section>
            ))}
            <div class="actions end">
              {before && (
                <a class="button" href={pageOf(here)}>
                  Newest turns
                </a>
              )}
              {older && (
                <a class="button" href={pageOf(here, { before: older })} data-row>
                  Older turns
                </a>
              )}
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

export function NothingRecorded(): VNode {
  return (
    <Empty icon={GitCommitVertical} title="No turns yet">
      <p>Give your agent a prompt in this project, and it appears here at once. If it does not, check the hooks:</p>
      <Command text="turnal status" />
    </Empty>
  );
}

function byDay(entries: Timeline["entries"]): [string, Timeline["entries"]][] {
  const days = new Map<string, Timeline["entries"]>();
  for (const entry of entries) days.set(dayName(entry.time), [...(days.get(dayName(entry.time)) ?? []), entry]);
  return [...days];
}

function TurnRow({ turn }: { turn: TurnEntry }): VNode {
  return (
    <a class="row" href={turnPage(turn)} style={colourOf(turn.session)} data-row>
      <Time at={turn.time} as="clock" />
      <span class="rail">
        <i class={`dot ${turn.state}`} />
      </span>
      <div class="grow">
        <div class="clip headline">{turn.prompt || "No prompt recorded"}</div>
        <div class="facts one-line">
          <Label session={turn.session} text={turn.label} />
          <TurnBadges {...turn} />
          <span class={turn.doing ? "clip mono" : "clip"}>{turn.doing ?? turn.intent}</span>
        </div>
      </div>
      <div class="row-end">
        {turn.totals ? <Stat {...turn.totals} /> : <span class="muted">not captured</span>}
        <span class="muted">{`${count(turn.toolCalls, "tool")} · ${duration(turn.milliseconds)}`}</span>
      </div>
    </a>
  );
}

function MarkRow({ mark: { kind, time, text, commit } }: { mark: MarkEntry }): VNode {
  const Icon = MARK_ICONS[kind];
  return (
    <div class="row mark">
      <Time at={time} as="clock" />
      <span class="rail">
        <Icon />
      </span>
      <span class="grow clip" title={text}>
        {text}
      </span>
      {commit && (
        <button type="button" class="quiet" onClick={() => setQuery({ rollback: commit.slice(0, 12) })}>
          {kind === "save" ? "Roll back…" : "Undo…"}
        </button>
      )}
    </div>
  );
}
