import { app } from "@tooling/config/tsup";

export default app(["src/turritopsis.ts"], { external: ["better-sqlite3"], publicDir: "../project-map/dist" });
