import { Badge, count, Loaded, Page, Pager, setQuery, Time, useResource, useRoute } from "@turnal/ui";
import type { VNode } from "preact";
import type { SessionList } from "../server/sessions.js";
import { pageOf, projectApi } from "./links.js";
import { Label } from "./parts.js";
import { NothingRecorded } from "./timeline.js";

export function SessionsPage(): VNode {
  const offset = Number(useRoute().query.offset) || 0;
  const list = useResource<SessionList>(projectApi(["sessions"], { offset }));
  return (
    <Page title="Sessions" lead={list.data && `${count(list.data.total, "session")}, most recent first`}>
      <Loaded from={list}>
        {({ sessions, total, pageSize }) =>
          total === 0 ? (
            <NothingRecorded />
          ) : (
            <>
              <div class="card">
                {sessions.map((session) => (
                  <a key={session.key} class="row" href={pageOf(["sessions", session.key])} data-row>
                    <div class="grow">
                      <div class="clip headline">{session.firstPrompt ?? "No prompt recorded"}</div>
                      <div class="facts">
                        <Label session={session} />
                        <span>{session.adapter}</span>
                        <span>{session.model}</span>
                      </div>
                    </div>
                    {session.isWorking && <Badge tone="accent">working</Badge>}
                    {session.damage.length > 0 && <Badge tone="bad">damaged</Badge>}
                    <div class="row-end muted">
                      <span>{count(session.turns, "turn")}</span>
                      <Time at={session.lastActivityAt} />
                    </div>
                  </a>
                ))}
              </div>
              <Pager what="Sessions" {...{ offset, pageSize, total }} onMove={(to) => setQuery({ offset: to })} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
