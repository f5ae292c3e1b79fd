import { fileURLToPath } from "node:url";

const shared = { format: "esm", target: "node20", clean: true, silent: true, removeNodeProtocol: false };

/** A library keeps its dependencies external. tsc adds the declarations, because tsup's own fail on TypeScript 7. */
export function library(entry = ["src/index.ts"]) {
  return { ...shared, entry };
}

/** An app inlines its devDependencies, and each `import()` becomes a chunk that loads only when used. */
export function app(entry, overrides = {}) {
  return {
    ...shared,
    entry,
    splitting: true,
    // Bundled CommonJS dependencies call require().
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    // Some packages name a UMD build as `main`, whose imports a bundler cannot follow.
    esbuildOptions(options) {
      options.mainFields = ["module", "main"];
      // yargs brings two copies of string-width, which take as long to load as Node itself.
      options.alias = { "string-width": fileURLToPath(import.meta.resolve("fast-string-width")) };
    },
    ...overrides,
  };
}
