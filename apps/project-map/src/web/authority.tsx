import { Badge, count, Empty, href, Page, SearchBox, useRoute } from "@turnal/ui";
import { Scale } from "lucide-preact";
import type { VNode } from "preact";
import type { MapStage, ProjectOverview } from "../server/overview.js";
import { StateBadge, stagePage, stateOf } from "./parts.js";

const ROWS = 200;

const subjectOf = (authority: string): string => authority.toLowerCase().replace(/\s+/g, " ").replace(/\.+$/, "");

export function AuthorityPage({ project: { currents } }: { project: ProjectOverview }): VNode {
  const words = (useRoute().query.q ?? "").toLowerCase().split(/\s+/);
  const all = currents.flatMap((current) =>
    current.stages.filter(({ authority }) => authority).map((stage) => ({ current, stage })),
  );
  const isLive = (stage: MapStage): boolean => stateOf(stage).word !== "historical";
  const claims = new Map<string, number>();
  for (const { stage } of all)
    if (isLive(stage)) claims.set(subjectOf(stage.authority), (claims.get(subjectOf(stage.authority)) ?? 0) + 1);
  const rows = all.filter(({ stage }) =>
    words.every((word) => `${stage.authority} ${stage.title} ${stage.stage_id}`.toLowerCase().includes(word)),
  );
  return (
    <Page title="Authority" lead="Which Stage has the last word on each subject.">
      {all.length === 0 ? (
        <Empty icon={Scale} title="No Stage claims a subject yet">
          <p>
            Give a Stage a line such as <code>Authority: how releases are made</code>.
          </p>
        </Empty>
      ) : (
        <>
          <div class="actions">
            <SearchBox label="Filter the subjects" takesFocus={false} />
          </div>
          <div class="card scrolls">
            <table>
              <thead>
                <tr>
                  <th>Subject</th>
                  <th>Stage</th>
                  <th class="optional">Current</th>
                  <th>State</th>
                </tr>
              </thead>
              <tbody>
                {rows.slice(0, ROWS).map(({ current, stage }) => (
                  <tr key={stage.stage_id}>
                    <td>
                      {stage.authority}{" "}
                      {isLive(stage) && (claims.get(subjectOf(stage.authority)) ?? 0) > 1 && (
                        <Badge tone="bad">claimed more than once</Badge>
                      )}
                    </td>
                    <td>
                      <a href={stagePage(stage.stage_id)} data-row>
                        {stage.title || stage.stage_id}
                      </a>
                    </td>
                    <td class="optional">
                      <a class="muted" href={href(["currents", current.id])}>
                        {current.name}
                      </a>
                    </td>
                    <td>
                      <StateBadge {...stage} />
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
            {rows.length === 0 && <p class="filler">No subject matches.</p>}
            {rows.length > ROWS && (
              <p class="filler">{`The first ${ROWS} of ${count(rows.length, "subject")}. Type to narrow them down.`}</p>
            )}
          </div>
        </>
      )}
    </Page>
  );
}
