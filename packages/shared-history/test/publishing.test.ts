import { appendFileSync, chmodSync, existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, initGit, scratchDir, writeFiles } from "@tooling/testing";
import { Redactor } from "@turnal/redaction";
import { openWorkspace } from "@turnal/workspace";
import { describe, expect, test } from "vitest";
import { publicAddress, withoutCredentials } from "../src/git/remote-address.js";
import { previewTurn, sharingFolder, summariseOutbox, turnsAtCommit } from "../src/index.js";
import { pathScrubber } from "../src/private-paths.js";
import { allObjects, bareRepository, commitFiles, filesAt, Member } from "./team.js";

const token = ["ghp", "a".repeat(36)].join("_");

describe("what leaves (T16)", () => {
  test.each([
    ["redacted_text", ["PROMPT", "INTENT", "REPLY", "FILENAME"]],
    ["omit", ["INTENT", "REPLY", "FILENAME"]],
    ["metadata_only", []],
  ])("in mode %s is only %j, even with masking in storage off", async (promptMode, expected) => {
    const remote = bareRepository();
    const ada = await Member.joining(remote, "Ada", { promptMode });
    writeFiles(ada.root, { ".turnal/config.toml": "[secrets]\nmask = false\n" });
    const tool = { toolName: "Write", toolUseId: "1", mayWrite: true };
    await ada.record(
      "s1",
      {
        type: "prompt",
        text: `PROMPT: the password is hunter22, use ${token.replace("_", "_\u200b")} in ${ada.root}/src`,
      },
      { type: "intent", problem: `INTENT ${token}`, evidence: ["EVIDENCE"] },
      { type: "tool.call", ...tool, input: { content: "INPUT" }, summary: "SUMMARY" },
      () => writeFiles(ada.root, { "FILENAME.txt": "CONTENT\n" }),
      { type: "tool.result", ...tool, output: "OUTPUT" },
      { type: "reply", text: "REPLY, see /opt/private/notes.txt" },
      { type: "turn.finish", outcome: "completed" },
    );
    const preview = await ada.using((sharing, source) => previewTurn(sharing, source, source.history.latestTurn()));
    await ada.push();

    const sent = allObjects(remote);
    const markers = ["PROMPT", "INTENT", "REPLY", "FILENAME", "EVIDENCE", "INPUT", "SUMMARY", "CONTENT", "OUTPUT"];
    expect(
      [...markers, "hunter22", "a".repeat(36), ada.root, remote, "/opt/"].filter((text) => sent.includes(text)),
    ).toEqual(expected);
    expect(JSON.parse(filesAt(remote, await ada.ref()).get(`${preview.id}.json`))).toEqual(preview);
  });

  test("a failed scan blocks that turn alone, and it is tried again", async () => {
    const remote = bareRepository();
    const ada = await Member.joining(remote, "Ada");
    for (const prompt of ["first", "unscannable", "third"]) await ada.turn(prompt);
    await ada.turn("fourth", { session: token });
    const failing = new (class extends Redactor {
      find(text) {
        if (text === "unscannable") throw new Error(text);
        return super.find(text);
      }
    })();
    const { published, blocked } = await ada.push(failing);
    expect([published, blocked.map(({ reason }) => reason)]).toEqual([
      2,
      ["the scan for secrets failed", "its session's id looks like a secret"],
    ]);
    expect(allObjects(remote)).not.toMatch(/unscannable|fourth/);
    expect((await ada.push()).published).toBe(1);
  });

  test("long text is cut after masking, and an open turn waits", async () => {
    const ada = await Member.joining(bareRepository(), "Ada");
    await ada.turn("word ".repeat(50_000), { reply: "\u4e2d".repeat(200_000) });
    await ada.record("s1", { type: "prompt", text: "still at work" });
    expect((await ada.push()).published).toBe(1);
    expect((await ada.turns())[0].bundle).toMatchObject({
      truncated: true,
      prompt: "word ".repeat(50_000).slice(0, 32_768),
    });
  });

  test.each([
    ["/home/kim/my app/src/a.ts:3 and /home/kim/my app.", "src/a.ts:3 and .."],
    ["`~/my app/a.ts` file:///home/kim/my%20app/b.ts", "`a.ts` b.ts"],
    ["see /home/kim/my app/../secret/x now", "see [path] now"],
    ["in /home/kim/other, /etc/nginx/x.conf. Or (/var/log/app)", "in [path], [path]. Or ([path])"],
    ['"/Volumes/Big Disk/client x/a.txt" and /Users/Jo Doe/Desktop/a', '"[path]" and [path]'],
    ["C:\\Users\\kim\\a.txt D:/work/b \\\\server\\share\\c ~/.ssh/config", "[path] [path] [path] [path]"],
    ["--out=/srv/data/x -I/usr/include PATH=/usr/bin:/opt/x/bin", "--out=[path] -I[path] PATH=[path]:[path]"],
    [
      "https://corp.test/a/b src/a/b ./c/d and/or /clear 1/2/3 </a> @x/y/z",
      "https://corp.test/a/b src/a/b ./c/d and/or /clear 1/2/3 </a> @x/y/z",
    ],
  ])("paths: %s", (text, expected) => {
    expect(pathScrubber("/home/kim/my app", "/home/kim")(text)).toBe(expected);
  });

  test("a folder beside the workspace is not taken for a part of it", () => {
    expect(pathScrubber("/work/app", "/home/kim")("/work/app-two/a /work/app.old/a /x/work/app/a")).toBe(
      "[path] [path] [path]",
    );
  });
});

describe("approval", () => {
  test("is needed first, and again after every change, also one that is taken back", async () => {
    const remote = bareRepository();
    const ada = new Member();
    await ada.turn("one");
    await ada.enable({ remote, promptMode: "omit" });
    const refused = () => expect(ada.push()).rejects.toMatchObject({ code: "not-approved" });
    await refused();
    const changes = [
      [{ promptMode: "redacted_text" }, { promptMode: "omit" }],
      [{ publisher: "Other" }],
      [{ repoId: `repo_${"2".repeat(32)}` }],
      [{ includeExistingHistory: true }],
      [{ remote: bareRepository() }, { remote }],
    ];
    for (const steps of changes) {
      await ada.approve();
      for (const step of steps) await ada.enable(step);
      await refused();
    }
    await ada.approve();
    await ada.using((sharing) => sharing.disable());
    await expect(ada.pull()).rejects.toMatchObject({ code: "sharing-disabled" });
    await ada.enable({});
    await refused();
    expect(git(remote, "for-each-ref")).toBe("");

    await ada.approve();
    await ada.enable({ remote: `${remote}/` });
    expect((await ada.push()).published).toBe(1);
  });

  test("does not follow a store to another folder", async () => {
    const ada = await Member.joining(bareRepository(), "Ada");
    const other = scratchDir();
    renameSync(join(ada.root, ".turnal"), join(other, ".turnal"));
    ada.workspace = openWorkspace(other);
    await expect(ada.push()).rejects.toMatchObject({ code: "not-approved" });
  });

  test("another remote gets earlier turns only on request", async () => {
    const [first, second] = [bareRepository(), bareRepository()];
    const ada = await Member.joining(first, "Ada");
    await ada.turn("early");
    await ada.push();
    await ada.turn("late");
    await ada.enable({ remote: second });
    await ada.approve();
    expect(await ada.push()).toMatchObject({ published: 1, heldBack: 1 });
    expect(await ada.push()).toMatchObject({ published: 0, heldBack: 1 });
    expect(allObjects(second)).not.toContain("early");
    await ada.enable({ includeExistingHistory: true });
    await ada.approve();
    expect(await ada.push()).toMatchObject({ published: 1, heldBack: 0 });
    expect(allObjects(second)).toContain("early");
  });
});

describe("the outbox", () => {
  test("survives a refused push, and then leaves under the policy of the day", async () => {
    const remote = bareRepository();
    const ada = await Member.joining(remote, "Ada");
    await ada.turn("private words");
    writeFiles(remote, { "hooks/pre-receive": "#!/bin/sh\nexit 1\n" });
    chmodSync(join(remote, "hooks/pre-receive"), 0o755);
    await expect(ada.push()).rejects.toMatchObject({ code: "remote-failed" });
    expect((await ada.using(summariseOutbox)).pending).toHaveLength(1);
    rmSync(join(remote, "hooks/pre-receive"));
    await ada.enable({ promptMode: "omit" });
    await ada.approve();
    expect((await ada.push()).published).toBe(1);
    expect(allObjects(remote)).not.toContain("private words");
  });

  test("needs neither its index nor its mirror to know what was published", async () => {
    const remote = bareRepository();
    const ada = await Member.joining(remote, "Ada");
    await ada.turn("one");
    await ada.push();
    const folder = sharingFolder(ada.workspace);
    writeFiles(folder, { "index.sqlite": "damaged".repeat(999), "mirror.git/refs/outbox.lock": "" });
    expect(await ada.prompts()).toEqual(["one"]);
    rmSync(join(folder, "mirror.git"), { recursive: true });
    await ada.turn("two");
    expect((await ada.push()).published).toBe(1);
    expect(await ada.prompts()).toEqual(["one", "two"]);
  });

  test("publishes a turn again when it goes on, and refuses to overwrite a stranger's commit", async () => {
    const remote = bareRepository();
    const ada = await Member.joining(remote, "Ada");
    await ada.turn("one");
    await ada.push();
    await ada.record("s1", { type: "reply", text: "And more." }, { type: "turn.finish", outcome: "completed" });
    expect((await ada.push()).published).toBe(1);
    expect((await ada.turns()).map(({ bundle }) => bundle.replies)).toEqual([["Done.", "And more."]]);

    const ref = await ada.ref();
    commitFiles(remote, ref, ref, new Map([["x", "x"]]));
    await expect(ada.push()).rejects.toMatchObject({
      code: "own-ref-changed",
      hint: expect.stringContaining(`:${ref}`),
    });
  });
});

describe("remotes", () => {
  test.each(["ext::sh -c true", "--upload-pack=true", "ftp://127.0.0.1/x", "", "no-such-name"])(
    "%j is refused",
    (remote) =>
      expect(new Member().enable({ remote, promptMode: "omit" })).rejects.toMatchObject({ code: "invalid-remote" }),
  );

  test("nothing that the project names is run", async () => {
    const [remote, root] = [bareRepository(), scratchDir({ "a.txt": "a" })];
    initGit(root);
    const marker = join(scratchDir(), "ran");
    git(root, "remote", "add", "origin", remote);
    for (const key of ["remote.origin.receivepack", "remote.origin.uploadpack", "core.sshCommand"])
      git(root, "config", key, `touch ${marker}`);
    writeFiles(root, { ".git/hooks/pre-push": `#!/bin/sh\ntouch ${marker}\n` });
    chmodSync(join(root, ".git/hooks/pre-push"), 0o755);
    const ada = await Member.joining("origin", "Ada", { root });
    await ada.turn("one");
    expect((await ada.push()).published).toBe(1);
    await ada.pull();
    expect(existsSync(marker)).toBe(false);
    await expect(ada.enable({ remote: ".git" })).rejects.toMatchObject({ code: "unsafe-remote" });
  });

  test("credentials are left out of addresses and of Git's messages", () => {
    const url = "https://kim:p%40ss-word@corp.test/a.git?private_token=made-up";
    expect(publicAddress(url)).toBe("https://corp.test/a.git");
    expect(publicAddress("ssh://git:p/w@corp.test/a.git")).toBe("ssh://git@corp.test/a.git");
    expect(withoutCredentials(`${url}: p@ss-word, private_token=made-up`, url)).toBe(
      "https://corp.test/a.git: ***, ***",
    );
  });
});

test("a commit leads to the turns that made it or changed its files, and not to others", async () => {
  const root = scratchDir({ "a.txt": "", "b.txt": "", "c.txt": "" });
  initGit(root);
  const ada = await Member.joining(bareRepository(), "Ada", { root });
  await ada.turn("edits a", { files: { "a.txt": "1" } });
  await ada.turn("edits b", { files: { "b.txt": "1" } });
  git(root, "commit", "-qm", "a", "a.txt");
  git(root, "commit", "-qm", "b", "b.txt");
  await ada.turn("commits c", { files: { "c.txt": "1" }, during: () => git(root, "commit", "-qam", "c") });
  appendFileSync(join(root, "a.txt"), "by hand");
  git(root, "commit", "-qam", "by hand");
  await ada.push();
  const turns = await ada.turns();
  const at = async (name) =>
    (await turnsAtCommit(root, turns, name)).map(({ relation, bundle }) => `${relation} ${bundle.prompt}`).sort();
  expect(await at("HEAD")).toEqual([]);
  expect(await at("HEAD~1")).toEqual(["made commits c"]);
  expect(await at("HEAD~2")).toEqual(["led-to edits b"]);
  expect(await at("HEAD~3")).toEqual(["led-to edits a"]);
  expect(await at("HEAD~4")).toEqual(["based-on edits a", "based-on edits b"]);
  await expect(at("--all")).rejects.toMatchObject({ code: "unknown-commit" });
});
