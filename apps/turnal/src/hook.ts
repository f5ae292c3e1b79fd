// What the launcher starts when no resident recorder answers.
import { runHookProcess } from "./hook-process.js";

await runHookProcess(process.argv.slice(2));
