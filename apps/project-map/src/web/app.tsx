import "@turnal/ui/styles.css";
import "./map.css";
import { Empty, href, Loaded, mount, type NavItem, Page, Shell, useLive, useResource, useRoute } from "@turnal/ui";
import { Flag, GitPullRequestArrow, History, LayoutGrid, Scale, Search, SearchX } from "lucide-preact";
import type { VNode } from "preact";
import type { ProjectOverview } from "../server/overview.js";
import { AuthorityPage } from "./authority.js";
import { EditorPage } from "./editor.js";
import { ChangePage, HistoryPage } from "./history.js";
import { CurrentPage, MapPage } from "./map.js";
import { ProposalPage, ProposalsPage } from "./proposals.js";
import { NoHandoff, StagePage } from "./reader.js";
import { SearchPage } from "./search.js";

const SECTIONS = [
  ["", "Map", LayoutGrid, "g m"],
  ["handoff", "Handoff", Flag, "g h"],
  ["authority", "Authority", Scale, "g a"],
  ["search", "Search", Search, "/"],
  ["proposals", "Proposals", GitPullRequestArrow, "g p"],
  ["history", "History", History, "g y"],
] as const;

function App(): VNode {
  const { parts } = useRoute();
  const [section = "", item, action] = parts;
  const project = useResource<ProjectOverview>("/api/project");
  useLive("/api/version");
  const withProject = (page: (data: ProjectOverview) => VNode): VNode => <Loaded from={project}>{page}</Loaded>;

  function page(): VNode {
    if (section === "") return withProject((data) => <MapPage project={data} />);
    if (section === "currents" && item) return withProject((data) => <CurrentPage project={data} id={item} />);
    // A draft is filed under the store's path, so the editor waits for it. It then outlasts any error.
    if (section === "stages" && item && action === "edit") return <EditorPage id={item} project={project} />;
    if (section === "stages" && item) return <StagePage id={item} store={project.data?.data} />;
    if (section === "handoff")
      return withProject(({ handoff, data }) =>
        handoff ? <StagePage id={handoff.stage_id} store={data} /> : <NoHandoff />,
      );
    if (section === "authority") return withProject((data) => <AuthorityPage project={data} />);
    if (section === "search") return <SearchPage currents={project.data?.currents ?? []} />;
    if (section === "proposals") return item ? <ProposalPage name={item} /> : <ProposalsPage />;
    if (section === "history") return item ? <ChangePage number={item} /> : <HistoryPage />;
    return (
      <Page title="Not found">
        <Empty icon={SearchX} title="There is no such page">
          <a href="/">Go to the map</a>
        </Empty>
      </Page>
    );
  }

  const nav = SECTIONS.map(
    ([path, label, icon, keys]): NavItem => ({
      label,
      icon,
      keys,
      href: `/${path}`,
      isCurrent: path === section,
      count: path === "proposals" ? project.data?.counts.proposals : undefined,
    }),
  );
  const holds = (stages: { stage_id: string }[]): boolean =>
    section === "stages" && stages.some(({ stage_id }) => stage_id === item);
  const currents = !!project.data?.currents.length && (
    <nav aria-label="Currents">
      <h2>Currents</h2>
      {project.data.currents.map(({ id, name, stages }) => (
        <a
          key={id}
          href={href(["currents", id])}
          aria-current={(section === "currents" && item === id) || holds(stages) ? "location" : undefined}
        >
          <span class="clip">{name}</span>
          <small>{stages.length}</small>
        </a>
      ))}
    </nav>
  );
  return (
    <Shell name="Project Map" nav={nav} more={currents}>
      <div key={parts.join("/")}>{page()}</div>
    </Shell>
  );
}

mount(<App />);
