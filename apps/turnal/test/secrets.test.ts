import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { git } from "@tooling/testing";
import { acquireLock, unlessMissing } from "@turnal/platform";
import { MASK } from "@turnal/redaction";
import { describe, expect, test } from "vitest";
import { newProject } from "./project.js";

const token = ["ghp", "a".repeat(36)].join("_");
const SECRETS = [token, "hunter22", "k3Jd8sLq0Zx7Vb99", "n3StedVa1ueZq81x", "fr3shVa1ueQz77Kp"];
const FILES = {
  ".gitignore": ".env\n",
  ".env": "DB_PASSWORD=hunter22\nSIGNER=k3Jd8sLq0Zx7Vb99\nPORT=3000\n",
  "apps/web/.env": "UPSTREAM=n3StedVa1ueZq81x\n",
};

/** The secrets that are anywhere in the store or the state folder. */
function leaked({ layout }) {
  const files = [layout.store, layout.runtime].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  const text = files
    .map((path) =>
      statSync(path, { throwIfNoEntry: false })?.isFile() ? unlessMissing(() => readFileSync(path, "latin1")) : "",
    )
    .join();
  return SECRETS.filter((secret) => text.includes(secret));
}

const eventsOf = ({ layout }, type) =>
  readdirSync(layout.log, { recursive: true })
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) =>
      readFileSync(join(layout.log, name), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    )
    .filter((event) => event.type === type);

describe("secrets in stored text (T16)", () => {
  test.each([true, false])("stay out of the log, the payloads and the index, with resident = %s", (resident) => {
    const project = newProject(FILES, { config: `[recorder]\nresident = ${resident}\n` });
    const agent = project.agent();
    const commit = "3f786850e387550fdab836ed7e6dc881de23001b";
    agent.prompt(`The password is hunter22. Use ${token} and revert ${commit}.`);
    agent.bash("cat .env; cd apps/web; cut -d= -f2 .e*; seq 1000");
    agent.write(".env", `${FILES[".env"]}OTHER=fr3shVa1ueQz77Kp\n`);
    agent.write("config.ts", `export const github = "${token}";\n`);
    agent.stop("It signs with k3Jd8sLq0Zx7Vb99.");
    project.ok("save", `works with ${token}`);

    expect(project.ok("search", "github")).toContain(`github = "${MASK}"`);
    const shown = project.ok("show");
    expect(shown).toContain(`The password is ${MASK}. Use ${MASK} and revert ${commit}.`);
    expect(shown).toContain(`It signs with ${MASK}.`);
    expect(leaked(project)).toEqual([]);
    expect(eventsOf(project, "prompt.user")[0].payload.masked).toBe(true);
    const checkpoint = eventsOf(project, "checkpoint").find(({ payload }) => payload.phase === "post").payload
      .commit_sha;
    expect(git(project.layout.git, "--git-dir=.", "show", `${checkpoint}:config.ts`)).toBe(project.read("config.ts"));
  });

  test("stay out of unreadable, oversized and spooled payloads, and of failure notes", async () => {
    const project = newProject(FILES, { config: "[hooks]\ndeadline_ms = 1000\n[recorder]\nresident = false\n" });
    const agent = project.agent();
    agent.send("UserPromptSubmit", `{"prompt": "x\\nDB_PASSWORD=\\"hunter22\\"\\n${token}`);
    agent.send("UserPromptSubmit", Buffer.from(`use ${token}`, "utf16le"));
    agent.fire("UserPromptSubmit", { session_id: `bad id ${token}`, prompt: "k3Jd8sLq0Zx7Vb99" });
    const cutInside = `${" ".repeat((256 << 10) - 14)}k3Jd8sLq0Zx7Vb99${" ".repeat(9 << 20)}`;
    agent.begin("Read", {})({ content: cutInside });
    expect(
      readFileSync(
        join(
          project.layout.log,
          readdirSync(project.layout.log, { recursive: true }).find((name) => name.endsWith(`${agent.sessionId}.data`)),
        ),
        "utf8",
      ),
    ).toContain(` ${MASK}\\n[cut by turnal`);

    const lock = await acquireLock(project.layout.lock, { purpose: "test" });
    agent.prompt(`Deploy with ${token} and n3StedVa1ueZq81x`);
    expect(readdirSync(join(project.layout.runtime, "inbox"))).toEqual([expect.stringContaining("+spooled")]);
    expect(leaked(project)).toEqual([]);
    lock.release();
    expect(project.ok("show")).toContain(`Deploy with ${MASK} and ${MASK}`);
    expect(leaked(project)).toEqual([]);
  });

  test("are kept when masking is turned off", () => {
    const project = newProject(FILES, { config: "[secrets]\nmask = false\n[recorder]\nresident = false\n" });
    project.agent().prompt(`Use ${token}`);
    expect(leaked(project)).toEqual([token]);
    expect(eventsOf(project, "prompt.user")[0].payload.masked).toBeUndefined();
  });
});

test("redaction diagnose passes, and review names wrong lines without their text", () => {
  const lines = [
    { text: `use ${token}`, expect: "leak" },
    { text: "it opens with plugh", expect: "leak" },
    { text: "password=hunter22", expect: "safe" },
  ];
  const corpus = `\ufeff${lines.map((line) => JSON.stringify(line)).join("\r\n")}\r\n\r\n`;
  const project = newProject({ "c.jsonl": corpus, "bad.jsonl": '{"text": hunter22' }, { init: false });
  expect(project.json("share", "redaction", "diagnose")).toMatchObject({ ok: true });
  const output =
    project.fails("share", "redaction", "review", "c.jsonl") +
    project.fails("share", "redaction", "review", "bad.jsonl");
  expect(output).toMatch(
    /false negative +c.jsonl:2.*false positive +c.jsonl:3 +assignment.*1 of 2.*bad.jsonl:1: the line is not valid JSON/s,
  );
  expect(output).not.toMatch(/plugh|hunter22|ghp_/);
});
