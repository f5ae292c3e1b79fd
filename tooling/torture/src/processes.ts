import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";

export interface Outcome {
  ok: boolean;
  killed: boolean;
  stdout: string;
  stderr: string;
}

const HANG_MS = 90_000;

/** The processes of one run. They are known by its scratch HOME, which detached recorders inherit too. */
export class Processes {
  readonly env: NodeJS.ProcessEnv;

  constructor(home: string) {
    this.env = { HOME: home, PATH: process.env.PATH, TURNAL_NO_UPDATE_CHECK: "1" };
  }

  async run(cwd: string, [program, ...args]: string[], input = "", env = this.env): Promise<Outcome> {
    const options = { cwd, env, input, extendEnv: false, reject: false, timeout: HANG_MS } as const;
    const { exitCode, signal, timedOut, stdout, stderr } = await execa(program as string, args, options);
    if (timedOut) throw new Error(`Hung: ${args.join(" ")}`);
    return { ok: exitCode === 0, killed: signal === "SIGKILL", stdout, stderr };
  }

  list(): number[] {
    const isOurs = (pid: string): boolean => {
      try {
        return readFileSync(`/proc/${pid}/environ`, "latin1").split("\0").includes(`HOME=${this.env.HOME}`);
      } catch {
        return false;
      }
    };
    return readdirSync("/proc")
      .filter((name) => /^\d+$/.test(name) && isOurs(name))
      .map(Number);
  }

  /** Gives whether any was still there. */
  kill(pids: number[]): boolean {
    const wasAlive = (pid: number): boolean => {
      try {
        return process.kill(pid, "SIGKILL");
      } catch {
        return false;
      }
    };
    return pids.filter(wasAlive).length > 0;
  }

  async endAll(): Promise<void> {
    while (this.kill(this.list())) await sleep(20);
  }
}
