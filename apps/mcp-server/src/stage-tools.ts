import { AppError } from "@turnal/platform";
import { MATCH_MODES } from "@turritopsis/stage-search";
import {
  RevisionConflict,
  type Snapshot,
  UPDATE_MODES,
  viewCurrent,
  viewProject,
  viewStage,
} from "@turritopsis/stage-store";
import * as z from "zod";
import type { Knowledge } from "./knowledge.js";
import { BodyPages, type Continuation, fitting } from "./paging.js";
import { defineTool, READS, type Tool } from "./tool.js";

const text = (description: string) => z.string().optional().describe(description);
const offset = z.number().min(0).optional().describe("next_offset of a cut reply");

/** list_stages, search_stages, get_stage and update_stage. */
export function stageTools(knowledge: Knowledge): Tool[] {
  const pages = new BodyPages();
  return [listTool(knowledge), searchTool(knowledge), getTool(knowledge, pages), updateTool(knowledge, pages)];
}

function listTool(knowledge: Knowledge): Tool {
  return defineTool({
    name: "list_stages",
    description:
      "Start here. Maps this project's shared knowledge: its Currents (topics), or one Current's Stages (pages) with summaries.",
    input: z.object({ current: text("A Current's id"), offset }),
    annotations: READS,
    async run({ current, offset = 0 }) {
      const { store } = knowledge;
      if (!current) {
        const project = viewProject(store.read(), store.layout.dataFile);
        const [currents, continuation] = listPage(project.currents.slice(offset), offset, project.currents.length);
        return { ...project, currents, ...continuation };
      }
      const view = viewCurrent(store.read(), current);
      // Only what can fit is checked, and then cut again, because the reasons take room too.
      const flagged = await knowledge.staleness.flag(fitting(view.stages.slice(offset)));
      const [stages, continuation] = listPage(flagged, offset, view.stages.length);
      return { ...view, stages, ...continuation };
    },
  });
}

function listPage<T>(rest: T[], offset: number, total: number): [T[], Continuation] {
  const page = fitting(rest);
  const next = Math.trunc(offset) + page.length;
  const note = `${total - next} more. Call again with offset=${next}, or use search_stages.`;
  return [page, next < total ? { truncated: true, next_offset: next, note } : {}];
}

function searchTool(knowledge: Knowledge): Tool {
  return defineTool({
    name: "search_stages",
    description:
      "Finds the Stages that answer a question: what is true now, why, what failed, where work stopped. match=exact finds literal text and gives lines with context.",
    input: z.object({
      query: z.string().describe("A question, keywords or an identifier"),
      match: z.enum(MATCH_MODES).default("semantic"),
      current: text("Only this Current"),
      stage_id: text("exact: only this Stage"),
      context: z.number().default(2).describe("exact: lines around a hit, 0-5"),
      limit: z.number().default(8),
      case_sensitive: z.boolean().default(false),
    }),
    annotations: READS,
    async run({ stage_id: stageId, case_sensitive: caseSensitive, ...request }) {
      const found = knowledge.search.search(knowledge.store.read(), { ...request, stageId, caseSensitive });
      const results = fitting(await knowledge.staleness.flag<{ stage_id: string }>(found.results));
      if (results.length === found.count && !("truncated" in found)) return { ...found, results };
      const note = "There are more results. Narrow the query, current or stage_id, lower context or raise limit.";
      return { ...found, count: results.length, results, truncated: true, note };
    },
  });
}

function getTool(knowledge: Knowledge, pages: BodyPages): Tool {
  return defineTool({
    name: "get_stage",
    description:
      "Reads one Stage: Markdown body, metadata and revision. A historical Stage is not current truth; check one with stale_reasons.",
    input: z.object({ stage_id: z.string(), offset }),
    annotations: READS,
    async run({ stage_id: stageId, offset = 0 }) {
      const { store } = knowledge;
      const view = viewStage(store.read().stage(stageId), store.layout.projectRoot);
      const [flagged = view] = await knowledge.staleness.flag([view]);
      return pages.page(flagged, Math.trunc(offset));
    },
  });
}

function updateTool(knowledge: Knowledge, pages: BodyPages): Tool {
  return defineTool({
    name: "update_stage",
    description:
      "Writes verified knowledge to a Stage; update the handoff before you stop. Earlier bodies stay restorable. On a conflict, redo your edit on current_stage.",
    // Strict, because a misspelt expected_revision or section would otherwise overwrite the Stage.
    input: z.strictObject({
      stage_id: z.string(),
      body: z.string().describe("Markdown; the Stage at most 1 MiB"),
      mode: z.enum(UPDATE_MODES).default("replace"),
      expected_revision: text("From get_stage; guards against overwriting others"),
      actor: z.string().default("agent"),
      reason: text("Why, for the changelog"),
      verification: z.array(z.string()).optional().describe("Checks that you ran; marks the whole Stage as verified"),
      commit: text("Related Git commit"),
      section: text("Heading of the only section to change"),
      title: text("create: the title"),
      current: text("create: default is the id's prefix"),
    }),
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false },
    async run({ stage_id: stageId, expected_revision: expectedRevision, ...rest }) {
      const { store } = knowledge;
      const update = { ...rest, stageId, expectedRevision };
      const checkWhole = (snapshot: Snapshot): void => pages.checkReplacement(snapshot.stage(stageId), update);
      try {
        return { ok: true, ...(await store.update(update, update.mode === "replace" ? checkWhole : undefined)) };
      } catch (error) {
        if (error instanceof RevisionConflict) {
          const revisions = { requested_revision: error.requestedRevision, current_revision: error.stage.revision };
          const stage = pages.page(viewStage(error.stage, store.layout.projectRoot));
          return { ok: false, conflict: true, ...revisions, current_stage: stage };
        }
        if (!(error instanceof AppError) || error.code !== "unknown-stage") throw error;
        throw new AppError(error.code, error.message, { hint: `${error.hint} To add a new Stage, use mode=create.` });
      }
    },
  });
}
