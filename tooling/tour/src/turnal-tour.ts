import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ScriptedClaude, TURNAL_CLI } from "@tooling/scripted-agent";
import { execa } from "execa";

const total = (body: string): string => `export function total(items) {\n  return ${body};\n}\n`;

/** A scripted agent works through the real hooks, makes a mistake, and is rolled back. */
export async function turnalTour(project: string, env: NodeJS.ProcessEnv): Promise<void> {
  const options = { cwd: project, env, extendEnv: false } as const;
  const show = async (...args: string[]): Promise<void> => {
    console.log(`\n$ turnal ${args.join(" ")}`);
    await execa(process.execPath, [TURNAL_CLI, ...args], { ...options, stdout: "inherit", stderr: "inherit" });
  };

  writeFileSync(join(project, "cart.js"), total("items.length"));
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
    turn(
      "Document the cart",
      "nothing says what total returns",
      "README.md",
      "# Shop\n\n`total` adds up the prices.\n",
    );
    turn("Tidy the numbers", "totals show too many decimals", "cart.js", total(`Math.floor(${sum})`));

    await show("log");
    await show("diff");
    console.log("\nThat last turn drops the cents, so we take it back.");
    await show("rollback", "--to", "latest:pre");
  } finally {
    await execa(process.execPath, [TURNAL_CLI, "recorder", "stop"], options);
  }
}
