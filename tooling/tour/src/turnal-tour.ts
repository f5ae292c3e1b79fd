import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ScriptedClaude, TURNAL_CLI } from "@tooling/scripted-agent";
import { execa } from "execa";

const total = (body: string): string => `export function total(items) {\n  return ${body};\n}\n`;
const TEST = `import { total } from "./cart.js";
const found = total([{ price: 1.25 }, { price: 0.5 }]);
console.log("expected 1.75, found " + found);
process.exitCode = found === 1.75 ? 0 : 1;
`;

/** A scripted agent works through the real hooks, and makes a mistake, which is found and taken back. */
export async function turnalTour(project: string, env: NodeJS.ProcessEnv): Promise<void> {
  const options = { cwd: project, env, extendEnv: false } as const;
  const show = async (...args: string[]): Promise<void> => {
    console.log(`\n$ turnal ${args.join(" ")}`);
    await execa(process.execPath, [TURNAL_CLI, ...args], { ...options, stdout: "inherit", stderr: "inherit" });
  };

  writeFileSync(join(project, "cart.js"), total("items.length"));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }\n');
  writeFileSync(join(project, "test.js"), TEST);
  await show("init", "--agent", "claude");
  try {
    console.log("\nA scripted agent now takes three turns, through the hooks that init installed.");
    const agent = new ScriptedClaude(project, { env });
    const turn = (prompt: string, problem: string, path: string, content: string): void => {
      agent.prompt(prompt);
      agent.intent(problem, path);
      agent.write(path, content);
      agent.stop();
    };
    agent.start();
    const sum = "items.reduce((sum, item) => sum + item.price, 0)";
    turn("Fix the cart total", "total counts items and ignores their prices", "cart.js", total(sum));
    turn("Tidy the numbers", "totals show too many decimals", "cart.js", total(`Math.floor(${sum})`));
    turn("Document the cart", "nothing says what total returns", "README.md", "`total` adds up the prices.\n");

    await show("log");
    await show("blame", "cart.js:2");
    console.log("\nThe test passed after the first turn, and fails now. Which turn broke it?");
    await show("bisect", "--good", "1", "--", "node", "test.js");
    console.log("\nThat turn drops the cents. We take it back, and keep the turn after it.");
    await show("revert", "2");
    await show("verify", "--", "node", "test.js");
    console.log("\nA rollback returns the whole project to one point, and its preview says whose work would go.");
    await show("rollback", "--to", "1:pre", "--dry-run");
  } finally {
    await execa(process.execPath, [TURNAL_CLI, "recorder", "stop"], options);
  }
}
