// `npm start`: both products at work in a scratch project, with a home folder of its own.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stageTour } from "./stage-tour.js";
import { turnalTour } from "./turnal-tour.js";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tour-")));
const [project, home] = [join(scratch, "shop"), join(scratch, "home")];
const inherited = Object.entries(process.env).filter(([name]) => !/^(XDG_|GIT_|TURNAL_|TURRITOPSIS_)/.test(name));
const env = { ...Object.fromEntries(inherited), HOME: home, USERPROFILE: home, PAGER: "", TURNAL_NO_UPDATE_CHECK: "1" };
try {
  for (const folder of [project, home]) mkdirSync(folder);
  await turnalTour(project, env);
  await stageTour(project, env);
  console.log("\nThat was the tour; its scratch project is gone. README.md says how to install both in your own.");
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
