import { type Line, render } from "./output.js";

/** Prints the lines, through the user's pager if they do not fit on the terminal. */
export async function page(lines: Line[], allowed = true): Promise<void> {
  const text = render(lines);
  const pager = process.env.PAGER ?? (process.platform === "win32" ? "" : "less");
  const { isTTY, rows } = process.stdout;
  if (allowed && isTTY && rows > 0 && pager && text.split("\n").length > rows) {
    const { execa } = await import("execa");
    const options = {
      input: text,
      stdout: "inherit",
      env: { LESS: process.env.LESS ?? "FRX" },
      reject: false,
    } as const;
    const COMMAND_NOT_FOUND = 127;
    if ((await execa(pager, { ...options, shell: true })).exitCode !== COMMAND_NOT_FOUND) return;
  }
  process.stdout.write(text);
}
