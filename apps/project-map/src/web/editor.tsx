import {
  type ApiError,
  Dialog,
  Failure,
  Loaded,
  Markdown,
  Notice,
  navigate,
  Page,
  type Resource,
  request,
  Section,
  Segmented,
  TextDiff,
  useKey,
  useResource,
} from "@turnal/ui";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ProjectOverview } from "../server/overview.js";
import type { StageDetail } from "../server/stages.js";
import { asStored, asTyped, type Draft, isEdited, keepDraft, mergedText, readDraft, type Version } from "./draft.js";
import { stageApi, stagePage } from "./parts.js";

/** A longer text is previewed when the typing pauses. */
const INSTANT_PREVIEW_LENGTH = 20_000;

export function EditorPage({ id, project }: { id: string; project: Resource<ProjectOverview> }): VNode {
  const stage = useResource<StageDetail>(stageApi(id));
  // Once open, the editor stays, even if the Stage is removed or the store becomes unreadable.
  const known = useRef<{ store?: string; stage?: StageDetail }>({}).current;
  known.store ??= project.data?.data;
  known.stage = stage.data ?? known.stage;
  const version = known.stage ?? (known.store && stage.error ? readDraft(known.store, id)?.base : undefined);
  if (!known.store || !version)
    return <Loaded from={{ data: undefined, error: stage.error ?? project.error }}>{() => null}</Loaded>;
  const saved = { revision: version.revision, body: version.body };
  return (
    <Editor
      store={known.store}
      id={id}
      title={known.stage?.title || id}
      saved={saved}
      savedBy={known.stage?.last_change?.actor}
      problem={stage.error}
    />
  );
}

interface EditorProps {
  store: string;
  id: string;
  title: string;
  saved: Version;
  savedBy: string | undefined;
  problem: ApiError | undefined;
}

function Editor({ store, id, title, saved, savedBy, problem }: EditorProps): VNode {
  const [typed, setTyped] = useState(() => readDraft(store, id));
  const [isKept, setKept] = useState(true);
  const [isSaving, setSaving] = useState(false);
  const [asksToDiscard, setAsksToDiscard] = useState(false);
  const [error, setError] = useState<ApiError>();
  const [pane, setPane] = useState<"preview" | "changes">("preview");
  const area = useRef<HTMLTextAreaElement>(null);
  // With nothing typed, the editor follows the store.
  const draft =
    typed && isEdited(typed) ? typed : { base: saved, text: asTyped(saved.body), reason: typed?.reason ?? "" };
  const isInConflict = !isSaving && draft.base.revision !== saved.revision;
  const hasMarkers = /^<{7} yours$/m.test(draft.text);
  const change = (changes: Partial<Draft>): void => {
    const next = { ...draft, ...changes };
    setTyped(next);
    setKept(keepDraft(store, id, next));
  };
  const leave = (): void => {
    keepDraft(store, id, undefined);
    navigate(stagePage(id));
  };
  const save = (base: Version): void => {
    setSaving(true);
    setError(undefined);
    request(stageApi(id), "PUT", {
      body: asStored(draft),
      expected_revision: base.revision,
      reason: draft.reason,
    }).then(leave, (failure: ApiError) => {
      setSaving(false);
      // A conflict shows itself, as the newer version arrives.
      if (failure.status !== 409) setError(failure);
    });
  };
  const canSave = isEdited(draft) && !isInConflict && !isSaving && !hasMarkers;
  useKey("mod+s", "Save", () => canSave && save(draft.base));
  useEffect(() => {
    area.current?.setSelectionRange(0, 0);
    area.current?.focus({ preventScroll: true });
  }, []);
  useEffect(() => {
    const warn = (event: Event): void => void (isKept || event.preventDefault());
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isKept]);
  const settled = useSettled(draft.text);

  return (
    <Page
      wide
      title={`Edit ${title}`}
      crumbs={
        <>
          <a href="/">Map</a>/<a href={stagePage(id)}>{id}</a>
        </>
      }
      actions={
        <>
          <input
            class="reason"
            aria-label="Reason for the change"
            placeholder="Why? (for the history)"
            value={draft.reason}
            onInput={(event) => change({ reason: event.currentTarget.value })}
          />
          <button
            type="button"
            onClick={isEdited(draft) ? () => setAsksToDiscard(true) : () => navigate(stagePage(id))}
          >
            Cancel
          </button>
          <button type="button" class="primary" disabled={!canSave} onClick={() => save(draft.base)}>
            Save
          </button>
        </>
      }
    >
      {(error ?? problem) && <Failure error={(error ?? problem) as ApiError} />}
      {!isKept && (
        <Notice tone="warn">This browser will not store your draft, so save before you leave this page.</Notice>
      )}
      {hasMarkers && (
        <Notice tone="warn">
          You both changed the same lines. Keep what is true between the markers, and remove the markers to save.
        </Notice>
      )}
      {isInConflict && (
        <Notice tone="warn">
          <strong>This Stage was changed{savedBy && ` by ${savedBy}`} while you were editing.</strong> Your text is
          untouched and not saved. Both versions are below.
          <div class="actions">
            <button
              type="button"
              class="primary"
              onClick={() => change({ base: saved, text: mergedText(draft, saved) })}
            >
              Merge both into my text
            </button>
            <button type="button" onClick={() => save(saved)}>
              Save mine over theirs
            </button>
            <button type="button" onClick={() => setAsksToDiscard(true)}>
              Discard mine…
            </button>
          </div>
        </Notice>
      )}
      <div class="editor">
        <Section
          title={isInConflict ? "Your version" : "Markdown"}
          aside={isEdited(draft) && isKept && <span class="facts">Unsaved. This browser keeps the draft.</span>}
        >
          <textarea
            ref={area}
            aria-label="Markdown"
            spellcheck={false}
            readOnly={isSaving}
            value={draft.text}
            onInput={(event) => change({ text: event.currentTarget.value })}
          />
        </Section>
        {isInConflict ? (
          <Section title="Their version">
            <div class="card pane">
              <div class="card-head facts">What they changed</div>
              <TextDiff before={asTyped(draft.base.body)} after={asTyped(saved.body)} style="unified" />
              <div class="card-head facts">Their whole text</div>
              <pre class="text">{saved.body}</pre>
            </div>
          </Section>
        ) : (
          <Section
            title={pane === "preview" ? "Preview" : "Your changes"}
            aside={
              <div class="actions end">
                <Segmented
                  label="Pane"
                  value={pane}
                  onChange={(to) => setPane(to)}
                  options={[
                    ["preview", "Preview"],
                    ["changes", "Changes"],
                  ]}
                />
              </div>
            }
          >
            {pane === "preview" ? (
              <div class="card pane padded">
                <Markdown text={settled} />
              </div>
            ) : (
              <div class="card pane">
                <TextDiff before={asTyped(draft.base.body)} after={settled} style="unified" />
              </div>
            )}
          </Section>
        )}
      </div>
      {asksToDiscard && (
        <Dialog title="Discard your changes?" onClose={() => setAsksToDiscard(false)}>
          <p class="muted">What you typed was never saved, so the history cannot bring it back.</p>
          <div class="actions end">
            <button type="button" onClick={() => setAsksToDiscard(false)}>
              Keep editing
            </button>
            <button type="button" class="primary" onClick={leave}>
              Discard
            </button>
          </div>
        </Dialog>
      )}
    </Page>
  );
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), 300);
    return () => clearTimeout(timer);
  }, [text]);
  return text.length > INSTANT_PREVIEW_LENGTH ? settled : text;
}
