import "@turnal/ui/styles.css";
import "./prism.css";
import "./usage.css";
import { Command, Empty, mount, type NavItem, navigate, Page, Shell, useLive, useResource, useRoute } from "@turnal/ui";
import {
  ChartColumn,
  FileCode,
  FlaskConical,
  FolderOpen,
  GitCommitVertical,
  KeyRound,
  MessagesSquare,
  Search,
  SearchX,
} from "lucide-preact";
import type { VNode } from "preact";
import type { ProjectEntry } from "../server/projects.js";
import { BlamePage, FilesPage } from "./blame.js";
import { CasePage, CasesPage } from "./cases.js";
import { api, pageOf, signIn } from "./links.js";
import { PreviewDialog } from "./preview.js";
import { ProjectsPage } from "./projects.js";
import { SearchPage } from "./search.js";
import { SessionsPage } from "./sessions.js";
import { TimelinePage } from "./timeline.js";
import { TurnPage } from "./turn.js";
import { UsagePage } from "./usage.js";

const SECTIONS = [
  ["", "Timeline", GitCommitVertical, "g t"],
  ["sessions", "Sessions", MessagesSquare, "g s"],
  ["blame", "Blame", FileCode, "g b"],
  ["search", "Search", Search, "/"],
  ["usage", "Usage", ChartColumn, "g u"],
  ["cases", "Cases", FlaskConical, "g c"],
] as const;

function App(): VNode {
  const { parts, query } = useRoute();
  const [, project, section = "", item, number] = parts;
  const projects = useResource<ProjectEntry[]>(api(["projects"]), { live: !project });
  useLive(api(project ? ["projects", project, "version"] : ["version"]));
  if (projects.error?.status === 401) return <Locked />;

  const nav: NavItem[] = project
    ? SECTIONS.map(([path, label, icon, keys]) => ({
        label,
        icon,
        keys,
        href: pageOf(path ? [path] : []),
        isCurrent: path === section,
      }))
    : [{ label: "Projects", icon: FolderOpen, href: "/", keys: "g p", isCurrent: true }];
  const pages: Record<string, () => VNode> = {
    "": () => <TimelinePage />,
    sessions: () =>
      item && number ? (
        <TurnPage session={item} number={number} />
      ) : item ? (
        <TimelinePage session={item} />
      ) : (
        <SessionsPage />
      ),
    blame: () => (query.path ? <BlamePage path={query.path} /> : <FilesPage />),
    search: () => <SearchPage />,
    cases: () => (item ? <CasePage id={item} /> : <CasesPage />),
    usage: () => <UsagePage />,
  };
  const switcher = project && (
    <select
      aria-label="Project"
      value={project}
      onChange={({ currentTarget: { value } }) => navigate(value ? `/p/${value}` : "/")}
    >
      {projects.data?.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
      <option value="">All projects…</option>
    </select>
  );
  return (
    <Shell name="Turnal Prism" nav={nav} context={switcher}>
      <div key={parts.join("/")}>
        {!project ? (
          <ProjectsPage projects={projects} />
        ) : Object.hasOwn(pages, section) ? (
          pages[section]?.()
        ) : (
          <NotFound />
        )}
      </div>
      {project && (query.rollback || query.revert) && <PreviewDialog />}
    </Shell>
  );
}

function NotFound(): VNode {
  return (
    <Page title="Not found">
      <Empty icon={SearchX} title="There is no such page">
        <a href={pageOf([])}>Go to the timeline</a>
      </Empty>
    </Page>
  );
}

function Locked(): VNode {
  return (
    <div class="locked">
      <Empty icon={KeyRound} title="This tab needs a key">
        <p>
          Each launch of Prism has its own key. Open the whole address that was printed in your terminal, or start Prism
          again.
        </p>
        <Command text="turnal ui" />
      </Empty>
    </div>
  );
}

// Pasting the printed address into an open tab changes only the fragment.
addEventListener("hashchange", () => location.hash.startsWith("#key=") && location.reload());
void signIn().then(() => mount(<App />));
