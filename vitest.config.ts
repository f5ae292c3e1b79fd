import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,tooling}/*/test/**/*.test.ts"],
    setupFiles: ["tooling/testing/src/scratch-home.ts"],
    // The tests spend much of their time waiting for the processes that they start.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Other packages are used as built, as their users get them.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
});
