import { cp } from "node:fs/promises";
import { app } from "@tooling/config/tsup";
import manifest from "./package.json" with { type: "json" };

// CommonJS, because only a script can be started from V8's code cache on Node 20: see src/turnal.ts.
export default app(["src/turnal.ts", "src/main.ts", "src/prism.ts", "src/price-table.ts"], {
  format: "cjs",
  splitting: false,
  minify: true,
  shims: true,
  onSuccess: () => cp("../prism/dist/web", "dist/web", { recursive: true }),
  banner: {},
  publicDir: "assets",
  // publint takes the plugins that the bundle holds as text for ES module code, unless a line starts as CommonJS.
  footer: { js: 'require("node:fs");' },
  define: {
    BUILD_VERSION: JSON.stringify(manifest.version),
    BUILD_COMMIT: JSON.stringify(process.env.TURNAL_COMMIT ?? "unknown"),
  },
});
