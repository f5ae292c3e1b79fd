import {
  Code,
  Command,
  count,
  Dialog,
  inert,
  Loaded,
  Notice,
  Pager,
  Segmented,
  setQuery,
  useResource,
  useRoute,
} from "@turnal/ui";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Preview } from "../server/preview.js";
import { FileDiff } from "./changes.js";
import { projectApi } from "./links.js";

const FILES_PER_PAGE = 50;
const KEPT_LISTED = 50;
const KEPT: Record<Preview["kept"][number]["reason"], string> = {
  denied: "it is on the list of secret files",
  protected: "knowledge and hook files are restored only by name",
  "nested-repository": "its repository did not exist then",
  "not-captured-then": "it was not captured then",
  "not-captured-now": "it is ignored, too large or unreadable now",
  blocked: "something that no checkpoint holds is in the way",
  uncertain: "someone else may have made the change",
  "not-the-agent": "no agent edit made the change",
};

export function PreviewDialog(): VNode {
  const { rollback, revert } = useRoute().query;
  const [openedAt] = useState(Date.now);
  const [offset, setOffset] = useState(0);
  // A preview takes the store's lock, so it is made once for each opening and not on every change.
  const preview = useResource<Preview>(projectApi(["preview"], { rollback, revert, at: openedAt }), { live: false });
  const [, turn, phase] = /^(.*):(pre|post)$/.exec(rollback ?? "") ?? [];
  const title = revert ? `Revert ${revert}` : `Roll back to ${turn ?? rollback}`;
  return (
    <Dialog wide title={title} onClose={() => setQuery({ rollback: undefined, revert: undefined })}>
      <div class="actions">
        <p class="explains muted">
          {revert
            ? "Takes back this turn's changes, and keeps all other work."
            : "Restores the files to that point, and so undoes all work since."}
        </p>
        {turn && phase && (
          <Segmented
            label="Point"
            value={phase}
            options={[
              ["pre", "Before the turn"],
              ["post", "After the turn"],
            ]}
            onChange={(to) => setQuery({ rollback: `${turn}:${to}` })}
          />
        )}
      </div>
      <Loaded from={preview} waiting="Comparing with your files…">
        {({ command, root, files, kept, conflicts, working, isForeign }) => (
          <>
            {isForeign && (
              <Notice tone="warn">
                This point was recorded in another worktree. Its files would replace those of this one.
              </Notice>
            )}
            {working.length > 0 && <Notice tone="warn">Still at work in this project: {working.join(", ")}.</Notice>}
            {conflicts.length > 0 ? (
              <>
                <Notice tone="bad">
                  <strong>It conflicts with later changes.</strong> Revert the later turns first, or run this to write
                  conflict markers and resolve them by hand.
                </Notice>
                <Command text={`${command} --conflict-markers`} />
                {conflicts.map(({ path, kind, text }) => (
                  <div key={path}>
                    <div class="facts">
                      <code>{inert(path)}</code>
                      {kind} conflict
                    </div>
                    {text && <Code text={text} />}
                  </div>
                ))}
              </>
            ) : files.length === 0 ? (
              <Notice tone="good">No file would change.</Notice>
            ) : (
              <>
                <Command text={command} />
                <p class="muted">
                  Prism changes nothing. Run this in <code>{root}</code> to change the {count(files.length, "file")}{" "}
                  below. It saves your files first, and refuses if they have changed since this preview.
                </p>
              </>
            )}
            {kept.length > 0 && (
              <details class="muted">
                <summary>
                  {count(kept.length, "other file")} will stay as {kept.length === 1 ? "it is" : "they are"}
                </summary>
                <ul>
                  {kept.slice(0, KEPT_LISTED).map(({ path, reason }) => (
                    <li key={path}>
                      <code>{inert(path)}</code>, because {KEPT[reason]}
                    </li>
                  ))}
                  {kept.length > KEPT_LISTED && <li>and {kept.length - KEPT_LISTED} more</li>}
                </ul>
              </details>
            )}
            <Pager what="Files" offset={offset} pageSize={FILES_PER_PAGE} total={files.length} onMove={setOffset} />
            {files.slice(offset, offset + FILES_PER_PAGE).map((file) => (
              <FileDiff key={file.path} file={file} />
            ))}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
