import {
  Badge,
  Code,
  Command,
  count,
  duration,
  Empty,
  inert,
  Loaded,
  Page,
  setQuery,
  Time,
  type Tone,
  useResource,
  useRoute,
} from "@turnal/ui";
import { FlaskConical } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { AttemptView, CaseEntry, CaseView } from "../server/cases.js";
import { Changes } from "./changes.js";
import { pageOf, projectApi, turnPage } from "./links.js";
import { dollars, Label, Stat } from "./parts.js";

const TONES: Record<string, Tone> = {
  succeeded: "good",
  passed: "good",
  running: "accent",
  interrupted: "warn",
  abandoned: "warn",
};

const shortName = (id: string): string => id.replace(/(_.{8}).*/, "$1");
const outcome = (status: string): VNode => <Badge tone={TONES[status] ?? "bad"}>{status.replace("_", " ")}</Badge>;

export function CasesPage(): VNode {
  const cases = useResource<CaseEntry[]>(projectApi(["cases"]));
  return (
    <Page title="Cases" lead="Turns that were tried again, from the same files and the same prompt.">
      <Loaded from={cases}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon={FlaskConical} title="No Cases yet">
              <p>Give a turn to another agent or model, in a folder of its own. The attempts are compared here.</p>
              <Command text="turnal fork latest -- codex exec" />
            </Empty>
          ) : (
            <div class="card">
              {all.map(({ id, source, createdAt, statuses, isApplied }) => (
                <a key={id} class="row" href={pageOf(["cases", id])} data-row>
                  <div class="grow">
                    <div class="clip headline">{source?.prompt ?? "No prompt recorded"}</div>
                    <div class="facts">
                      <code>{shortName(id)}</code>
                      {source && <Label session={source.session} text={source.label} />}
                    </div>
                  </div>
                  {statuses.includes("running") && outcome("running")}
                  {isApplied && <Badge tone="good">applied</Badge>}
                  <div class="row-end muted">
                    <span>{count(statuses.length, "attempt")}</span>
                    <Time at={createdAt} />
                  </div>
                </a>
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

export function CasePage({ id }: { id: string }): VNode {
  const view = useResource<CaseView>(projectApi(["cases", id]));
  return <Loaded from={view}>{(data) => <Comparison {...data} />}</Loaded>;
}

function Comparison({ id, source, createdAt, base, limitations, attempts }: CaseView): VNode {
  const { query } = useRoute();
  const ended = attempts.filter(({ commit }) => commit);
  const shown = ended.find((one) => one.id === query.attempt) ?? ended.find(({ isSelected }) => isSelected) ?? ended[0];
  const against = ended.find((one) => one.id === query.against && one !== shown);
  const nameOf = (attempt: AttemptView): string => `Attempt ${attempts.indexOf(attempt) + 1}`;
  const checkNames = [...new Set(attempts.flatMap(({ checks }) => checks.map(({ name }) => name)))];
  const row = (title: string, cell: (attempt: AttemptView) => ComponentChildren): VNode => (
    <tr key={title}>
      <th scope="row">{title}</th>
      {attempts.map((attempt) => (
        <td key={attempt.id} class={attempt === shown ? "shown" : ""}>
          {cell(attempt) ?? <span class="muted">–</span>}
        </td>
      ))}
    </tr>
  );
  return (
    <Page
      wide
      title={inert(source?.prompt?.split("\n")[0]?.slice(0, 110) ?? shortName(id))}
      crumbs={
        <>
          <a href={pageOf(["cases"])}>Cases</a>/<span>{shortName(id)}</span>
        </>
      }
      lead={
        <>
          {source && (
            <a href={turnPage(source)}>
              <Label session={source.session} text={source.label} />
            </a>
          )}
          <Time at={createdAt} as="full" />
        </>
      }
    >
      {attempts.length === 0 ? (
        <Empty icon={FlaskConical} title="No attempts yet">
          <Command text={`turnal fork ${shortName(id)} -- codex exec`} />
        </Empty>
      ) : (
        <div class="card scrolls">
          <table class="attempts">
            <thead>
              {row("", (attempt) => (
                <div class="actions">
                  <button
                    type="button"
                    aria-pressed={attempt === shown}
                    disabled={!attempt.commit}
                    title={attempt.id}
                    onClick={() => setQuery({ attempt: attempt.id })}
                    data-row
                  >
                    {nameOf(attempt)}
                  </button>
                  {(attempt.isApplied || attempt.isSelected) && (
                    <Badge tone="accent">{attempt.isApplied ? "applied" : "selected"}</Badge>
                  )}
                </div>
              ))}
            </thead>
            <tbody>
              {row(
                "Command",
                ({ command }) =>
                  command && (
                    <code title={command}>{inert(command.length > 80 ? `${command.slice(0, 80)}…` : command)}</code>
                  ),
              )}
              {row("Outcome", ({ status }) => outcome(status))}
              {checkNames.map((name) =>
                row(
                  `Check: ${name}`,
                  ({ checks }) => checks.filter((check) => check.name === name).map(({ status }) => outcome(status))[0],
                ),
              )}
              {row("Changes", ({ totals }) => totals && <Stat {...totals} />)}
              {row("Time", ({ milliseconds }) => (milliseconds === undefined ? undefined : duration(milliseconds)))}
              {row("Cost", ({ cost }) => (cost === null ? undefined : dollars(cost)))}
            </tbody>
          </table>
        </div>
      )}
      {shown?.commit && (
        <Changes
          key={`${shown.id} ${against?.id}`}
          title={nameOf(shown)}
          from={against?.commit ?? base}
          to={shown.commit}
        >
          <label class="facts">
            Compared with
            <select value={against?.id ?? ""} onChange={(event) => setQuery({ against: event.currentTarget.value })}>
              <option value="">The files before the turn</option>
              {ended.map(
                (one) =>
                  one !== shown && (
                    <option key={one.id} value={one.id}>
                      {nameOf(one)}
                    </option>
                  ),
              )}
            </select>
          </label>
          {shown.checks.map(
            ({ name, status, output }) =>
              status !== "passed" &&
              output && (
                <div key={name}>
                  <div class="facts">The end of the output of {name}</div>
                  <Code text={output} />
                </div>
              ),
          )}
        </Changes>
      )}
      {shown && (
        <div class="stack">
          <span class="facts">To choose {nameOf(shown).toLowerCase()}, and preview it on your files:</span>
          <Command text={shown.applyCommand} />
        </div>
      )}
      <details class="muted">
        <summary>What an attempt does not reproduce</summary>
        <ul>
          {limitations.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </details>
    </Page>
  );
}
