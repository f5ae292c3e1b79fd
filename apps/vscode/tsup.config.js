import { app } from "@tooling/config/tsup";

// VS Code loads an extension with require().
export default app(["src/extension.ts"], {
  format: "cjs",
  splitting: false,
  minify: true,
  banner: {},
  external: ["vscode"],
});
