/** Builds src/web/app.tsx and the files of public/ into dist/web. */
export const webApp = {
  entry: ["src/web/app.tsx"],
  outDir: "dist/web",
  publicDir: "public",
  format: "esm",
  platform: "browser",
  target: ["chrome123", "firefox125", "safari17.5"],
  noExternal: [/./],
  splitting: true,
  minify: true,
  clean: true,
  silent: true,
  esbuildOptions(options) {
    Object.assign(options, { jsx: "automatic", jsxImportSource: "preact" });
  },
};
