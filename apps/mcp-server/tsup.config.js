import { app, library } from "@tooling/config/tsup";

export default [
  { ...library(["src/index.ts", "src/command-line.ts"]), clean: ["!bin/**"] },
  // The executable carries everything but the native lock, so that its tarball installs alone.
  app(["src/turritopsis-mcp.ts"], { outDir: "dist/bin", noExternal: [/^(?!fs-native-extensions$|node:)/] }),
];
