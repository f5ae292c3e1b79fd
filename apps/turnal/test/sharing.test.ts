import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { TURNAL_CLI } from "@tooling/scripted-agent";
import { git, scratchDir, waitFor } from "@tooling/testing";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { newProject, turnalIn } from "./project.js";

const REPO_ID = `repo_${"1".repeat(32)}`;

function bareRepository() {
  const folder = join(scratchDir(), "team.git");
  git("/", "init", "-q", "--bare", folder);
  return folder;
}

function member(remote, name, ...flags) {
  const project = newProject({ "app.txt": "alpha\n" }, { init: ["--agent", "none"] });
  project.ok("share", "enable", "--remote", remote, "--prompt-mode", "redacted_text", "--name", name, ...flags);
  return project;
}

function work(project, prompt) {
  project.ok("turn", "start", "--session", "demo", "--prompt", prompt);
  project.write({ "app.txt": `${prompt}\n` });
  project.ok("turn", "finish", "--session", "demo");
}

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

async function gitDaemon(repository) {
  const probe = createServer();
  const port = await listening(probe);
  await once(probe.close(), "close");
  const flags = ["--listen=127.0.0.1", `--port=${port}`, "--export-all", "--enable=receive-pack", "--reuseaddr"];
  const daemon = spawn("git", ["daemon", ...flags, `--base-path=${join(repository, "..")}`], {
    stdio: "ignore",
    detached: true,
  });
  onTestFinished(() => void process.kill(-daemon.pid));
  await waitFor(() => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy(),
      () => undefined,
    );
  });
  return `git://127.0.0.1:${port}/team.git`;
}

function script(folder, name, text) {
  writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`);
  chmodSync(join(folder, name), 0o755);
  return join(folder, name);
}

test.each(["a bare repository", "git daemon"])("three clones share through %s", async (transport) => {
  const repository = bareRepository();
  const remote = transport === "git daemon" ? await gitDaemon(repository) : repository;
  const team = ["Ada", "Bo", "Cy"].map((name) => {
    const project = member(remote, name, "--repo-id", REPO_ID);
    work(project, `${name} tunes the \u001b[31mcache`);
    project.ok("share", "preview", "--approve");
    expect(project.ok("sync", "push")).toContain("Published 1 turn");
    return project;
  });
  for (const project of team) {
    expect(project.json("sync", "pull").pulled).toBe(2);
    expect(project.json("share", "list").map(({ publisher }) => publisher)).toEqual(["Cy", "Bo", "Ada"]);
  }
  const [locator] = team[0].ok("share", "list", "--device", "bo").split(" ");
  expect(team[0].ok("share", "show", locator)).toMatch(/from +Bo \(.*Bo tunes the cache.*M app.txt/s);
});

test("a newcomer is told what approval covers, which id to join, and of refs that are not ours", () => {
  const remote = bareRepository();
  const ada = member(remote, "Ada");
  for (const prompt of ["Tune the flux capacitor", "two"]) work(ada, prompt);
  expect(ada.fails("sync", "push")).toContain("not approved");
  expect(ada.ok("share", "preview", "demo:1")).toMatch(
    /Approval covers 2 turns already recorded.*every turn that finishes later/,
  );
  expect(git(remote, "for-each-ref")).toBe("");
  ada.ok("share", "preview", "demo:1", "--approve");
  ada.ok("sync", "push");
  const original = "refs/turnal/v1/history/0123";
  const tip = git(remote, "for-each-ref", "--format=%(objectname)").trim();
  git(remote, "update-ref", original, tip);

  const bo = member(remote, "Bo");
  const advice = bo.fails("sync", "pull");
  expect(advice).toContain("1 ref of the original Go implementation");
  bo.ok(...advice.match(/turnal (share enable --repo-id \w+)/)[1].split(" "));
  expect(bo.ok("sync", "status", "--check-remote")).toContain("1 device changed");
  expect(bo.ok("sync", "pull")).toContain("Pulled 2 turns from Ada");
  expect(bo.ok("search", "capacitor")).toMatch(/^v1:\w+:bundle_\w+ from Ada \(\w{8}\).*flux capacitor/s);
  expect(ada.json("search", "capacitor").map(({ label }) => label)).toEqual(["demo:1"]);
  expect(bo.ok("status")).toMatch(/Sharing +0 turns published, 0 not yet, 2 pulled, policy not approved/);
  expect(git(remote, "rev-parse", original).trim()).toBe(tip);

  bo.ok("share", "forget-device", "Ada", "--yes");
  expect(bo.json("search", "capacitor")).toEqual([]);

  const folder = join(
    process.env.HOME,
    ".local/state/turnal/sharing",
    JSON.parse(readFileSync(bo.layout.identity, "utf8")).store_id,
  );
  expect(existsSync(folder)).toBe(true);
  bo.ok("destroy");
  expect(existsSync(folder)).toBe(false);
});

test("a push or a pull that is killed after any of its Git steps is finished by the next", async () => {
  const remote = bareRepository();
  const [ada, bo] = ["Ada", "Bo"].map((name) => member(remote, name, "--repo-id", REPO_ID));
  ada.ok("share", "preview", "--approve");
  const bin = scratchDir();
  const realGit = (await execa("sh", ["-c", "command -v git"])).stdout;
  script(bin, "git", `${realGit} "$@"; code=$?; case " $* " in *" $KILL_AFTER "*) kill -9 $PPID ;; esac; exit $code`);
  const killed = (project, command, step) => {
    const { signal } = turnalIn(project.root, ["sync", command], {
      env: { PATH: `${bin}:${process.env.PATH}`, KILL_AFTER: step },
    });
    expect(signal, `${command} at ${step}`).toBe("SIGKILL");
  };
  const steps = [
    ["fast-import", "fetch"],
    ["push", "cat-file"],
    ["update-ref", "update-ref"],
  ];
  for (const [pushStep, pullStep] of steps) {
    work(ada, pushStep);
    killed(ada, "push", pushStep);
    ada.ok("sync", "push");
    killed(bo, "pull", pullStep);
    bo.ok("sync", "pull");
  }
  expect(bo.json("share", "list").map(({ bundle }) => bundle.prompt)).toEqual(["update-ref", "push", "fast-import"]);
  expect(git(remote, "rev-list", "--count", "--all").trim()).toBe("3");
});

test("the user's SSH command is used", () => {
  const remote = bareRepository();
  const ada = member(`ssh://git@127.0.0.1${remote}`, "Ada");
  work(ada, "one");
  ada.ok("share", "preview", "--approve");
  // It stands in for ssh, and runs the remote command here.
  const ssh = script(scratchDir(), "fake-ssh", 'for last; do :; done; exec sh -c "$last"');
  const { stdout } = turnalIn(ada.root, ["sync", "push"], { env: { GIT_SSH_COMMAND: ssh, GIT_SSH_VARIANT: "ssh" } });
  expect(stdout).toContain("Published 1 turn");
});

test("the user's credential helper is asked, and credentials in a URL never appear in output", async () => {
  const offered = [];
  const server = createHttpServer(({ headers }, response) => {
    if (headers.authorization) offered.push(atob(headers.authorization.slice(6)));
    response.writeHead(401, { "www-authenticate": 'Basic realm="git"' }).end();
  });
  const place = `127.0.0.1:${await listening(server)}/team.git`;
  onTestFinished(() => void server.close());
  const ada = member(`http://${place}`, "Ada");
  const helper = script(scratchDir(), "helper", "echo username=kim; echo password=from-helper");
  const settings = join(scratchDir({ config: `[credential]\nhelper = ${helper}\n` }), "config");
  const env = { GIT_CONFIG_GLOBAL: settings, no_proxy: "127.0.0.1" };
  const run = async (...args) =>
    (await execa(process.execPath, [TURNAL_CLI, ...args], { cwd: ada.root, env, all: true, reject: false })).all;
  expect(await run("sync", "pull")).toContain(`Could not sync with http://${place}`);
  expect(offered).toContain("kim:from-helper");

  const commands = [
    ["share", "enable", "--remote", `http://kim:made-up-word@${place}`],
    ["share", "preview", "--approve", "--json"],
    ["sync", "push"],
    ["sync", "pull", "--json"],
    ["share", "status", "--check-remote"],
  ];
  for (const command of commands) {
    const output = await run(...command);
    expect(output).toContain(place);
    expect(output).not.toContain("made-up-word");
  }
  expect(offered).toContain("kim:made-up-word");
});
