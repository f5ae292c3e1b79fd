import { app, library } from "@tooling/config/tsup";

export default [
  { ...library(["src/index.ts", "src/command-line.ts", "src/project.ts"]), clean: ["!bin/**"] },
  // The executable carries everything but the native addons, so that its tarball installs alone.
  app(["src/turritopsis-mcp.ts"], {
    outDir: "dist/bin",
    external: ["better-sqlite3"],
    noExternal: [/^(?!(?:fs-native-extensions|better-sqlite3)$|node:)/],
  }),
];
