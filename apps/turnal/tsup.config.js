import { app } from "@tooling/config/tsup";
import manifest from "./package.json" with { type: "json" };

const define = {
  BUILD_VERSION: JSON.stringify(manifest.version),
  BUILD_COMMIT: JSON.stringify(process.env.TURNAL_COMMIT ?? "unknown"),
};

export default [
  app(["src/turnal.ts", "src/resident.ts"], { define, clean: ["!hook*"] }),
  // Built apart, so that a hook loads one file that holds only what it runs.
  app(["src/hook.ts"], { define, clean: false, splitting: false, minify: true }),
];
