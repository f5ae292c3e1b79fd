import {
  type ApiError,
  Badge,
  Command,
  count,
  Dialog,
  Empty,
  Failure,
  Loaded,
  Page,
  type Resource,
  request,
  Time,
  useResource,
} from "@turnal/ui";
import { FolderOpen, Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ProjectEntry, ProjectSummary } from "../server/projects.js";
import { api } from "./links.js";

export function ProjectsPage({ projects }: { projects: Resource<ProjectEntry[]> }): VNode {
  const [path, setPath] = useState("");
  const [error, setError] = useState<ApiError>();
  const [leaving, setLeaving] = useState<ProjectEntry>();
  const add = (event: Event): void => {
    event.preventDefault();
    setError(undefined);
    request(api(["projects"]), "POST", { path }).then(() => setPath(""), setError);
  };
  const remove = ({ id }: ProjectEntry): void => {
    setLeaving(undefined);
    request(api(["projects", id]), "DELETE").catch(setError);
  };
  return (
    <Page title="Projects" lead="Every project that Turnal records on this machine.">
      <Loaded from={projects}>
        {(all) =>
          all.length > 0 ? (
            <div class="card">
              {all.map((project) => (
                <ProjectRow key={project.id} project={project} onRemove={() => setLeaving(project)} />
              ))}
            </div>
          ) : (
            <Empty icon={FolderOpen} title="No projects yet">
              <p>Run this in a project's top folder. It appears here, and so does each turn of your agents.</p>
              <Command text="turnal init" />
            </Empty>
          )
        }
      </Loaded>
      <form class="actions" onSubmit={add}>
        <input
          class="grow"
          required
          aria-label="Folder of a recorded project"
          placeholder="Folder of a recorded project, such as ~/code/shop"
          value={path}
          onInput={(event) => setPath(event.currentTarget.value)}
        />
        <button type="submit">
          <Plus />
          Add project
        </button>
      </form>
      {error && <Failure error={error} />}
      {leaving && (
        <Dialog title={`Remove ${leaving.name} from the list?`} onClose={() => setLeaving(undefined)}>
          <p class="muted">
            Its history stays, and recording goes on. Add the folder again to see it here and in searches across
            projects.
          </p>
          <div class="actions end">
            <button type="button" onClick={() => setLeaving(undefined)}>
              Cancel
            </button>
            <button type="button" class="primary" onClick={() => remove(leaving)}>
              Remove
            </button>
          </div>
        </Dialog>
      )}
    </Page>
  );
}

function ProjectRow({ project, onRemove }: { project: ProjectEntry; onRemove(): void }): VNode {
  const { id, name, root, problem, lastActivityAt } = project;
  const url = api(["projects", id, "summary"], { at: lastActivityAt });
  const { data, error } = useResource<ProjectSummary>(problem ? undefined : url, { live: false, keep: true });
  return (
    <div class="row project">
      <span class="monogram">{[...name][0]}</span>
      <a class="grow" href={`/p/${id}`} data-row>
        <div class="facts">
          <strong>{name}</strong>
          <span class="clip mono">{root}</span>
        </div>
        <div class="clip muted">
          {problem ?? error?.message ?? (data ? (data.latestPrompt ?? "No prompt recorded yet") : "…")}
        </div>
      </a>
      {problem && <Badge tone="bad">unavailable</Badge>}
      {!!data?.working && <Badge tone="accent">working</Badge>}
      <div class="row-end muted">
        {data && <span>{`${count(data.sessions, "session")} · ${count(data.turns, "turn")}`}</span>}
        <Time at={lastActivityAt} />
      </div>
      <button
        type="button"
        class="icon"
        aria-label={`Remove ${name} from the list`}
        title="Remove from the list"
        onClick={onRemove}
      >
        <X />
      </button>
    </div>
  );
}
