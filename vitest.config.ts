import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,tooling}/*/test/**/*.test.ts"],
    setupFiles: ["tooling/testing/src/scratch-home.ts"],
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Other packages are used as built, as their users get them.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
});
