import { posix } from "node:path";
import { pathText, toBytePath } from "@turnal/checkpoint-store";
import { type Author, blame, History, isCertain, type RecordedTurn, resolveTurn, type Timeline } from "@turnal/history";
import { AppError } from "@turnal/platform";
import { askResident } from "@turnal/recorder";
import type { RecordedWork, WorkTurn } from "@turritopsis/stage-maintenance";
import { projectRedactor, readStart, withheldBy } from "@turritopsis/stage-scan";
import { clip, ProjectFiles, projectPath } from "@turritopsis/stage-store";
import type { FileCause, RecordedHistory } from "./recorded-history.js";
import type { TurnalProject } from "./turnal-project.js";

const SETTLE_WAIT_MS = 1000;
const CAUSES_OF_A_FILE = 3;
const LISTED = 30;

type Brief = (text: string | undefined, length: number) => string | undefined;

export class TurnalHistory implements RecordedHistory {
  readonly #root: string;
  readonly #project: TurnalProject;
  readonly #mask: (text: string) => string;
  readonly #brief: Brief;

  constructor(projectRoot: string, project: TurnalProject) {
    const redactor = projectRedactor(projectRoot);
    this.#root = projectRoot;
    this.#project = project;
    this.#mask = (text) => redactor.mask(text);
    this.#brief = (text, length) => text && clip(redactor.maskStart(text, length + 1), length);
  }

  causesOf(files: { path: string; hash: string | undefined }[]): Promise<FileCause[][]> {
    return this.#read(async (history) => {
      const timeline = await history.timeline();
      const disk = new ProjectFiles(this.#root);
      return files.map(({ path, hash }) => {
        const recorded = toBytePath(this.#project.prefix + path);
        const changes = timeline
          .changesTo(recorded, { beneath: true })
          .filter((change) => [change.path, change.oldPath].includes(recorded));
        const last = changes.at(-1);
        const lastBlob = last?.path === recorded ? (last.newBlob ?? undefined) : undefined;
        const isPresent = last !== undefined && disk.isBlob(path, lastBlob);
        // Where no recorded version has the verified hash, only the change that led to the present is known to be later.
        const verified = changes.findLastIndex(({ oldBlob }) => hash && oldBlob?.startsWith(hash));
        const since = verified >= 0 ? changes.slice(verified) : changes.slice(isPresent ? -1 : changes.length);
        const causes = since.map(({ author, position }) => ({
          path,
          ...this.#describe(author, timeline),
          time: position.split(" ")[0],
        }));
        const unrecorded = isPresent ? [] : [{ path, ...this.#describe(timeline.authorOfPresent(recorded), timeline) }];
        const distinct = new Map(
          [...causes, ...unrecorded].map((cause) => [`${cause.by} ${cause.turn} ${cause.intent}`, cause]),
        );
        return [...distinct.values()].slice(-CAUSES_OF_A_FILE);
      });
    });
  }

  workSince(time: string | undefined, limit: number): Promise<RecordedWork> {
    return this.#read(async (history) => {
      const timeline = await history.timeline();
      const isLater = (moment: string): boolean => !time || Date.parse(moment) > Date.parse(time);
      const { worktree_id: worktree } = history.workspace.identity;
      const turns = history
        .allTurns()
        .filter((turn) => turn.session.worktreeId === worktree && isLater(turn.lastActivityAt))
        .sort((a, b) => Date.parse(a.lastActivityAt) - Date.parse(b.lastActivityAt));
      const rollbacks = history.workspaceEvents().flatMap((event) => {
        if (
          event.type !== "rollback" ||
          event.payload.mode === "apply" ||
          event.worktree_id !== worktree ||
          !isLater(event.time)
        )
          return [];
        return {
          time: event.time,
          mode: event.payload.mode,
          target: event.payload.target,
          files: event.payload.change_summary.total,
        };
      });
      const told = turns.slice(-limit).map((turn) => this.#workOf(turn, history, timeline));
      return { turns: told, omittedTurns: turns.length - told.length, rollbacks };
    });
  }

  search(query: string, { limit, path }: { limit: number; path?: string | undefined }): Promise<object[]> {
    return this.#read(async (history) => {
      const paths = path ? [this.#project.prefix + this.#inProject(path)] : undefined;
      return (await history.search(query, { limit, paths })).map(({ turn, time, snippet, paths: files }) => ({
        turn: turn?.label,
        time,
        request: this.#brief(turn?.prompt, 200),
        intent: this.#brief(turn?.intents[0]?.problem, 200),
        matched: snippet && { field: snippet.field, text: this.#brief(snippet.text, 300) },
        files: files.slice(0, 5).map((file) => clip(this.#fromProject(file), 200)),
        file_count: files.length,
      }));
    });
  }

  showTurn(name: string): Promise<object> {
    return this.#read(async (history) => {
      const turn = resolveTurn(history, name);
      const { label, outcome, prompt, intents, reply, changedFiles, commands } = this.#workOf(
        turn,
        history,
        await history.timeline(),
      );
      return {
        turn: label,
        agent: turn.adapter,
        model: this.#brief(turn.model, 100),
        started_at: turn.startedAt,
        outcome,
        request: this.#brief(prompt, 2000),
        intents: intents.slice(-5).map((intent) => this.#brief(intent, 300)),
        reply: this.#brief(reply, 2000),
        files: changedFiles.slice(0, LISTED).map((file) => clip(file, 200)),
        file_count: changedFiles.length,
        commands: commands
          .slice(-LISTED)
          .map(({ command, failed }) => ({ command: this.#brief(command, 150), ...(failed && { failed }) })),
        command_count: commands.length,
        ...(turn.gaps.length > 0 && { gaps: turn.gaps.slice(0, 3).map((gap) => clip(gap, 200)) }),
        more: `turnal show ${label}; turnal diff ${label}`,
      };
    });
  }

  async blame(typed: string, first: number, last: number): Promise<object> {
    const path = this.#inProject(typed);
    const isPrivate = withheldBy(this.#project.denyGlobs)(path) || new ProjectFiles(this.#root).isIgnored(path);
    if (isPrivate || !readStart(this.#root, path, 8000)) {
      throw new AppError(
        "invalid-input",
        `${path} ${isPrivate ? "is ignored or may hold secrets" : "is not a text file of the project"}.`,
        {
          hint: "Give the path of a source file from the project's root.",
        },
      );
    }
    return this.#read(async (history) => {
      const { lines } = await blame(history, this.#project.prefix + path);
      if (first > lines.length) throw new AppError("unknown-line", `${path} ends at line ${lines.length}.`);
      const timeline = await history.timeline();
      const texts = this.#mask(lines.map(({ text }) => text).join("\n")).split("\n");
      const entries = lines.slice(first - 1, last).map(({ line, origin }) => ({
        line,
        text: clip(texts[line - 1] ?? "", 200),
        ...this.#describe(origin, timeline),
        time: origin.time,
      }));
      return { path, lines: entries };
    });
  }

  /** Opened for one question at a time, because a History shows the store as it was when it was opened. */
  async #read<T>(work: (history: History) => Promise<T>): Promise<T> {
    const { workspace } = this.#project;
    await askResident(workspace.layout, { ask: "settle" }, SETTLE_WAIT_MS);
    const history = new History(workspace);
    try {
      return await work(history);
    } finally {
      history.close();
    }
  }

  #describe(author: Author, timeline: Timeline): Omit<FileCause, "path"> {
    const turns = [...new Set(author.actors.flatMap((actor) => timeline.turnOf(actor) ?? []))];
    const turn = isCertain(author) ? turns[0] : undefined;
    return {
      by: turn ? "turn" : author.kind,
      turn: turn?.label,
      candidates: turn || turns.length === 0 ? undefined : turns.slice(0, 5).map(({ label }) => label),
      intent: this.#brief(author.intent?.problem, 200),
      intent_confidence: author.intent?.confidence,
      request: this.#brief(turn?.prompt, 120),
    };
  }

  #workOf(turn: RecordedTurn, history: History, timeline: Timeline): WorkTurn {
    const events = history.eventsOf(turn);
    const results = new Map(
      events.flatMap((event) =>
        event.type === "tool.result" ? [[event.payload.call_seq, event.payload] as const] : [],
      ),
    );
    const commands = events.flatMap((event) => {
      if (
        event.type !== "tool.call" ||
        event.payload.intent_command ||
        !/bash|shell|exec|command|terminal/i.test(event.payload.tool_name)
      )
        return [];
      const [command, result] = [event.payload.summary, results.get(event.seq)];
      return command && result && !result.outcome_unknown ? { command, failed: result.is_error === true } : [];
    });
    const changedFiles = timeline.changesOf(turn).map(({ path }) => this.#fromProject(pathText(path)));
    return {
      label: turn.label,
      lastActivityAt: turn.lastActivityAt,
      outcome: turn.outcome ?? "open",
      prompt: turn.prompt,
      intents: turn.intents.map(({ problem }) => problem),
      reply: turn.replies.at(-1),
      changedFiles: [...new Set(changedFiles)].filter((path) => !path.startsWith(".turritopsis/")),
      commands,
    };
  }

  #fromProject(recordedPath: string): string {
    return posix.relative(`/${this.#project.prefix}`, `/${recordedPath}`);
  }

  #inProject(typed: string): string {
    const path = projectPath(typed.replace(/\/+$/, ""), this.#root);
    if (path) return path;
    throw new AppError("path-outside", `${clip(typed, 200)} is not a path inside the project.`);
  }
}
