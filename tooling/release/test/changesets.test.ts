import { readdirSync } from "node:fs";
import { join } from "node:path";
import getReleasePlan from "@changesets/get-release-plan";
import { expect, test } from "vitest";
import { REPOSITORY } from "../src/packages.js";

test("every pending changeset can be read, and names packages that exist", async () => {
  const pending = readdirSync(join(REPOSITORY, ".changeset")).filter((name) => name.endsWith(".md"));
  expect((await getReleasePlan(REPOSITORY)).changesets).toHaveLength(pending.length);
});
