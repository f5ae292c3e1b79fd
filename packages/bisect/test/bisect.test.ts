import { RecordedProject } from "@tooling/recorded-project";
import { History, resolveTarget } from "@turnal/history";
import { DEFAULT_CONFIG as config } from "@turnal/workspace";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bisect, findTransition, mostTries } from "../src/index.js";

// It also fails if it finds what an earlier run built.
const check = { name: "sound", command: "sh", args: ["-c", "mkdir built && test ! -e broken"], timeout: "30s" };

async function run({ workspace }, { good, bad, checks = [check], ...space } = {}) {
  const history = new History(workspace);
  const ends = { good: good && resolveTarget(history, good), bad: bad && resolveTarget(history, bad) };
  return bisect(history, { ...space, ...ends, config, contract: { checks } }).finally(() => history.close());
}
const nameOf = ({ sessionId, number }) => `${sessionId}:${number}`;
const causeOf = ({ kind, cause }) =>
  cause?.turn
    ? nameOf(cause.turn)
    : (cause?.suspects?.map(({ turn, doubt }) => `${nameOf(turn)} ${doubt}`) ?? cause?.kind ?? kind);

test("the search ends at neighbours that it tried, even where checks are flaky", () => {
  const property = fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 200 }), (passes) => {
    const [search, tried] = [findTransition(passes.length), []];
    let step = search.next();
    for (; !step.done; step = search.next(passes[step.value])) tried.push(step.value);
    const { kind, lastGood, firstBad } = step.value;
    expect(kind).toBe(!passes[0] ? "good-fails" : passes.at(-1) ? "bad-passes" : "found");
    expect(new Set(tried).size).toBe(tried.length);
    expect(tried.length).toBeLessThanOrEqual(mostTries(passes.length));
    if (kind !== "found") return;
    expect([firstBad - lastGood, passes[lastGood], passes[firstBad]]).toEqual([1, true, false]);
    expect(tried).toEqual(expect.arrayContaining([lastGood, firstBad]));
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test("bisect names whoever a linear walk of a random history names", async () => {
  const step = fc.record({ who: fc.constantFrom("a", "b", "person"), edits: fc.boolean() });
  const property = fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 9 }), fc.nat(), async (steps, pick) => {
    const project = await RecordedProject.create({ a: "" });
    const [turns, fault] = [{ a: 1, b: 0 }, pick % steps.length];
    await project.turn("a", "First", {});
    let expected = "outside";
    for (const [at, { who, edits }] of steps.entries()) {
      const files = { ...(edits && { [`dir${at % 3}/file`]: `${at}` }), ...(at === fault && { broken: "" }) };
      if (who === "person") project.write(files);
      else await project.turn(who, `Turn ${++turns[who]}`, files);
      if (at === fault && who !== "person") expected = `${who}:${turns[who]}`;
    }
    await project.turn("b", "Last", {});
    const result = await run(project);
    expect(causeOf(result)).toBe(expected);
    expect(result.files.map(({ path }) => path)).toContain("broken");
  });
  await fc.assert(property, { seed: 6, numRuns: 10 });
});

test("filters, endpoints and unusable checks", async () => {
  const project = await RecordedProject.create();
  await project.turn("a", "One", { "src/x": "1" });
  await project.turn("b", "Two", { broken: "" });
  await project.turn("a", "Three", { "src/x": "3" });
  await project.turn("a", "Nothing", {});
  expect(await run(project)).toMatchObject({ plan: { states: 4 }, cause: { turn: { sessionId: "b" } } });
  expect(causeOf(await run(project, { sessionId: "a" }))).toEqual(["b:1 excluded"]);
  expect(causeOf(await run(project, { paths: ["src"] }))).toEqual(["b:1 excluded"]);
  expect(causeOf(await run(project, { good: "b:1" }))).toBe("good-fails");
  expect(causeOf(await run(project, { bad: "a:1" }))).toBe("bad-passes");
  await expect(run(project, { good: "a:2", bad: "a:1" })).rejects.toMatchObject({ code: "invalid-endpoint" });
  await expect(run(project, { paths: ["nowhere"] })).rejects.toMatchObject({ code: "no-turns" });
  await expect(run(project, { checks: [{ ...check, command: "no-such-program" }] })).rejects.toMatchObject({
    code: "check-unusable",
  });
});

test("turns that both wrote between two states are ambiguous, and an idle open turn is no suspect", async () => {
  const project = await RecordedProject.create();
  await project.prompt("idle", "Abandoned");
  await project.prompt("open", "Never ends");
  await project.prompt("a", "One");
  await project.act("open", { broken: "" });
  await project.act("a", { other: "" });
  await project.stop("a");
  expect(causeOf(await run(project))).toEqual(["open:1 unfinished", "a:1 undefined"]);
});
