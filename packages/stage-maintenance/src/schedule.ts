import { createHash } from "node:crypto";
import { join } from "node:path";
import { AppError, shellWord } from "@turnal/platform";
import type { StoreLayout } from "@turritopsis/stage-store";

/** The user's crontab as one text. */
export interface Crontab {
  read(): Promise<string>;
  write(text: string): Promise<void>;
}

export interface ScheduleRequest {
  cron: string;
  /** How to start the CLI, by absolute paths: cron has a bare PATH. */
  program: string[];
  model?: string | undefined;
  maxAgeDays?: number | undefined;
}

const FIELDS = [
  { name: "minute", least: 0, most: 59, names: "" },
  { name: "hour", least: 0, most: 23, names: "" },
  { name: "day of the month", least: 1, most: 31, names: "" },
  { name: "month", least: 1, most: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec" },
  { name: "day of the week", least: 0, most: 7, names: "sun mon tue wed thu fri sat" },
];

/** Through the `crontab` command. Bytes pass as Latin-1, so that other entries stay as they are in any encoding. */
export const userCrontab: Crontab = {
  read: () => runCrontab("-l"),
  write: async (text) => void (await runCrontab("-", text)),
};

async function runCrontab(flag: string, text = ""): Promise<string> {
  const { execa } = await import("execa");
  const options = {
    input: Buffer.from(text, "latin1"),
    encoding: "latin1",
    stripFinalNewline: false,
    reject: false,
  } as const;
  const { exitCode, code, stdout, stderr } = await execa("crontab", [flag], { ...options, env: { LC_ALL: "C" } });
  if (exitCode === 0) return stdout;
  // Any other failure must not be read as an empty table, which would then replace the real one.
  if (flag === "-l" && /no crontab|can't open .*No such file/i.test(stderr ?? "")) return "";
  throw new AppError(
    "crontab-failed",
    code === "ENOENT" ? "This system has no crontab command." : `crontab failed: ${stderr?.trim()}`,
    {
      hint: "Run `turritopsis maintain` from CI or the system's own scheduler instead.",
    },
  );
}

export async function installSchedule(crontab: Crontab, layout: StoreLayout, request: ScheduleRequest) {
  const schedule = checkedCron(request.cron);
  const { before, after, marker } = findBlock(await crontab.read(), layout);
  const age = request.maxAgeDays === undefined ? [] : ["--max-age-days", String(request.maxAgeDays)];
  const model = request.model ? [`--model=${request.model}`] : [];
  const command = [
    ...request.program,
    "maintain",
    "--data",
    layout.dataFile,
    ...age,
    "--actor",
    "scheduled-maintenance",
    ...model,
  ];
  const log = join(layout.folder, "maintenance-cron.log");
  const line = `${schedule} cd ${cronWord(layout.projectRoot)} && ${command.map(cronWord).join(" ")} >> ${cronWord(log)} 2>&1`;
  const block = [`# BEGIN ${marker}`, Buffer.from(line).toString("latin1"), `# END ${marker}`];
  await crontab.write(joinLines([...before, ...block, ...after]));
  return { installed: true, schedule, data: layout.dataFile, model: request.model ?? null, marker };
}

export async function showSchedule(crontab: Crontab, layout: StoreLayout) {
  const { entry } = findBlock(await crontab.read(), layout);
  return {
    installed: entry !== undefined,
    data: layout.dataFile,
    entry: entry ? Buffer.from(entry, "latin1").toString() : null,
  };
}

export async function removeSchedule(crontab: Crontab, layout: StoreLayout) {
  const { before, entry, after } = findBlock(await crontab.read(), layout);
  if (entry !== undefined) await crontab.write(joinLines([...before, ...after]));
  return { removed: entry !== undefined, data: layout.dataFile };
}

const joinLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");

function findBlock(
  table: string,
  { dataFile }: StoreLayout,
): { before: string[]; entry?: string; after: string[]; marker: string } {
  const marker = `TURRITOPSIS ${createHash("sha256").update(dataFile).digest("hex").slice(0, 12)}`;
  const lines = table === "" ? [] : table.replace(/\n$/, "").split("\n");
  const [start = -1, end = -1] = ["BEGIN", "END"].map((word) =>
    lines.findIndex((line) => line.trim() === `# ${word} ${marker}`),
  );
  if (start < 0 && end < 0) return { before: lines, after: [], marker };
  if (start < 0 || end < start) {
    throw new AppError("invalid-crontab", `The crontab has only half of the block marked "${marker}".`, {
      hint: "Nothing was changed. Repair or delete the block with `crontab -e`.",
    });
  }
  return {
    before: lines.slice(0, start),
    entry: lines.slice(start + 1, end).join("\n"),
    after: lines.slice(end + 1),
    marker,
  };
}

/** Cron ends a command at a bare `%`, and some leave the backslash of `\%` in place, so it stands outside the quotes. */
function cronWord(word: string): string {
  if (/\p{Cc}/u.test(word))
    throw new AppError(
      "invalid-input",
      `${JSON.stringify(word)} has a control character, which a crontab cannot hold.`,
    );
  return word.split("%").map(shellWord).join("\\%");
}

function checkedCron(typed: string): string {
  const fields = typed.trim().split(/\s+/);
  const wrong = FIELDS.find(({ least, most, names }, at) => {
    const isValue = (value: string): boolean =>
      /^\d+$/.test(value) ? +value >= least && +value <= most : value !== "" && names.split(" ").includes(value);
    return !fields[at]
      ?.toLowerCase()
      .split(",")
      .every((part) => {
        const [whole, from, to] = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/[1-9]\d*)?$/.exec(part) ?? [];
        return whole !== undefined && [from, to].every((value) => value === undefined || isValue(value));
      });
  });
  if (fields.length === FIELDS.length && !wrong) return fields.join(" ");
  const problem = fields.length === FIELDS.length ? `has no valid ${wrong?.name}` : "must have five fields";
  throw new AppError("usage", `The schedule ${JSON.stringify(typed)} ${problem}.`, {
    hint: 'Quote it, as in --schedule "0 3 * * *" for 03:00 each day.',
  });
}
