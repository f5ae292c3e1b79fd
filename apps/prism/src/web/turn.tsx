import {
  Badge,
  Code,
  CopyButton,
  count,
  duration,
  inert,
  Loaded,
  Markdown,
  Notice,
  navigate,
  Page,
  Pager,
  Section,
  setQuery,
  Time,
  useKey,
  useResource,
  useRoute,
} from "@turnal/ui";
import { ChevronLeft, ChevronRight, History, Lightbulb, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TextStep, ToolContent, ToolStep, TurnView } from "../server/turn.js";
import { Changes } from "./changes.js";
import { pageOf, projectApi, turnPage } from "./links.js";
import { Label, Stat, TurnBadges } from "./parts.js";

const TITLE_LENGTH = 110;
const STEPS_PER_PAGE = 100;

export function TurnPage({ session, number }: { session: string; number: string }): VNode {
  const view = useResource<TurnView>(projectApi(["turns", session, number]));
  return <Loaded from={view}>{(turn) => <Turn turn={turn} />}</Loaded>;
}

function Turn({ turn }: { turn: TurnView }): VNode {
  const { session, number, label, steps } = turn;
  const { query } = useRoute();
  const [offset, setOffset] = useState(0);
  const action = steps.find(
    (step): step is ToolStep => step.kind === "tool" && `${step.seq}` === query.action && !!step.changed,
  );
  const go = (by: number, exists: boolean) =>
    exists ? () => navigate(turnPage({ session, number: number + by })) : undefined;
  const [previous, next] = [go(-1, turn.hasPrevious), go(1, turn.hasNext)];
  useKey("[", "Previous turn", previous);
  useKey("]", "Next turn", next);

  const prompt = steps.find((step): step is TextStep => step.kind === "prompt");
  const [firstLine = ""] = (turn.prompt || `Turn ${number}`).split("\n");
  const title =
    firstLine.length > TITLE_LENGTH ? `${firstLine.slice(0, TITLE_LENGTH).replace(/\s\S*$/, "")}…` : firstLine;
  const said = steps.filter(
    (step): step is TextStep => step.kind === "reply" || (step.kind === "prompt" && step.text.trim() !== title),
  );
  const activity = steps.filter(({ kind }) => kind !== "reply" && kind !== "prompt");
  const range = action?.changed ?? turn.range;
  const facts = [duration(turn.milliseconds), turn.model, turn.branch && `on ${turn.branch}`].filter(Boolean);
  return (
    <Page
      wide
      title={inert(title)}
      crumbs={
        <>
          <a href={pageOf([])}>Timeline</a>/<a href={pageOf(["sessions", session.key])}>{session.label}</a>/
          <span>Turn {number}</span>
        </>
      }
      lead={
        <>
          <span class="facts tight">
            <Label session={session} text={label} />
            <CopyButton text={label} label="Copy the turn's name" />
          </span>
          <TurnBadges {...turn} />
          <Time at={turn.time} as="full" />
          {facts.map((fact) => (
            <span key={fact}>{fact}</span>
          ))}
        </>
      }
      actions={
        <>
          <button type="button" disabled={!turn.range} onClick={() => setQuery({ revert: label })}>
            <Undo2 />
            Revert…
          </button>
          <button type="button" disabled={!turn.range} onClick={() => setQuery({ rollback: `${label}:pre` })}>
            <History />
            Roll back…
          </button>
          <button
            type="button"
            aria-label="Previous turn"
            title="Previous turn  ["
            disabled={!previous}
            onClick={previous}
          >
            <ChevronLeft />
          </button>
          <button type="button" aria-label="Next turn" title="Next turn  ]" disabled={!next} onClick={next}>
            <ChevronRight />
          </button>
        </>
      }
    >
      {[turn.error, ...turn.gaps].map(
        (text) =>
          text && (
            <Notice key={text} tone="bad">
              {text}
            </Notice>
          ),
      )}
      <div class="turn">
        <div class="stack roomy">
          {said.map((step) => (
            <Section key={step.seq} title={step.kind === "reply" ? "Reply" : step === prompt ? "Prompt" : "Follow-up"}>
              <div class="card padded message">
                {step.kind === "reply" ? <Markdown text={step.text} /> : <p class="text">{inert(step.text)}</p>}
                {step.isCut && <p class="toned warn">The rest was too long to record.</p>}
              </div>
            </Section>
          ))}
          <Section
            title="Activity"
            aside={
              <span class="facts">{count(activity.filter(({ kind }) => kind === "tool").length, "tool call")}</span>
            }
          >
            <div class="card steps">
              {activity.length === 0 && <p class="filler">No tool activity was recorded.</p>}
              {activity
                .slice(offset, offset + STEPS_PER_PAGE)
                .map((step) =>
                  step.kind === "tool" ? (
                    <Tool key={step.seq} turn={turn} step={step} isShown={step === action} />
                  ) : (
                    <Statement key={step.seq} step={step} />
                  ),
                )}
            </div>
            <Pager what="Steps" offset={offset} pageSize={STEPS_PER_PAGE} total={activity.length} onMove={setOffset} />
          </Section>
        </div>
        <div class="stack" id="changes">
          {range ? (
            <Changes
              key={action?.seq}
              title={action ? "Changes of one action" : "Changes"}
              from={range.from}
              to={range.to}
            >
              {action ? (
                <Notice tone="accent">
                  <div class="facts one-line">
                    <span class="grow clip mono">{`${action.name} ${inert(action.summary)}`}</span>
                    <button type="button" class="quiet" onClick={() => setQuery({ action: undefined })}>
                      Show the whole turn
                    </button>
                  </div>
                </Notice>
              ) : (
                ["open", "working"].includes(turn.state) && (
                  <Notice>The turn is open. This is what it had changed by its last snapshot.</Notice>
                )
              )}
            </Changes>
          ) : (
            <Notice tone="warn">
              The workspace was not captured at both ends of this turn, so its changes are not known.
            </Notice>
          )}
        </div>
      </div>
    </Page>
  );
}

function Statement({ step: { kind, text, scope, evidence } }: { step: TextStep }): VNode {
  return (
    <div class="statement">
      <div class="facts tight">
        <Lightbulb />
        {kind === "intent" ? "Intent, as the agent stated it" : "A subagent's report"}
      </div>
      {kind === "intent" ? (
        <p class="text">{inert(text)}</p>
      ) : (
        <div class="message">
          <Markdown text={text} />
        </div>
      )}
      {Object.entries({ Scope: scope, Evidence: evidence }).map(([name, items]) =>
        items?.length ? (
          <div key={name} class="facts">
            {name}
            <span class="mono text">{inert(items.join(", "))}</span>
          </div>
        ) : null,
      )}
    </div>
  );
}

function Tool({ turn, step, isShown }: { turn: TurnView; step: ToolStep; isShown: boolean }): VNode {
  const [isOpen, setOpen] = useState(false);
  const url = projectApi(["turns", turn.session.key, turn.number, "tools", step.seq]);
  const content = useResource<ToolContent>(isOpen ? url : undefined, { live: step.state === "no result" });
  const isRunning = step.state === "no result" && turn.state === "working";
  const toggleDiff = (): void => {
    setQuery({ action: isShown ? undefined : step.seq });
    document.querySelector("#changes")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <div class={isShown ? "tool shown" : "tool"}>
      <div class="tool-head">
        <button type="button" class="quiet grow" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} data-row>
          <ChevronRight />
          <strong class="clip">{inert(step.name)}</strong>
          <span class="grow clip mono" title={step.summary}>
            {inert(step.summary)}
          </span>
        </button>
        {step.subagent && <Badge title="Run by a subagent">{step.subagent}</Badge>}
        {step.state !== "done" && (
          <Badge tone={isRunning ? "accent" : step.state === "failed" ? "bad" : "warn"}>
            {isRunning ? "running" : step.state}
          </Badge>
        )}
        {step.changed && (
          <button
            type="button"
            class="chip"
            aria-pressed={isShown}
            title="Show only this action's changes"
            onClick={toggleDiff}
          >
            {step.changed.totals.additions + step.changed.totals.deletions > 0 ? (
              <Stat {...step.changed.totals} files={undefined} />
            ) : (
              "diff"
            )}
          </button>
        )}
      </div>
      {isOpen && (
        <div class="stack tool-content">
          <Loaded from={content}>
            {({ parts }) =>
              parts.length === 0 ? (
                <p class="muted">Its input and output were not recorded.</p>
              ) : (
                parts.map(({ name, text, isJson, length }) => (
                  <div key={name}>
                    <div class="facts">
                      {name}
                      {length > text.length &&
                        `, the first ${text.length.toLocaleString("en")} of ${count(length, "character")}`}
                    </div>
                    <Code text={text} language={isJson ? "json" : ""} />
                  </div>
                ))
              )
            }
          </Loaded>
        </div>
      )}
    </div>
  );
}
