import { existsSync } from "node:fs";
import { join } from "node:path";
import { readTextFile } from "@turnal/platform";

const BY_FILE: [file: string, command: string][] = [
  ["Cargo.toml", "cargo test"],
  ["go.mod", "go test ./..."],
  ["uv.lock", "uv run pytest"],
  ["poetry.lock", "poetry run pytest"],
  ["pyproject.toml", "python3 -m pytest"],
  ["pytest.ini", "python3 -m pytest"],
  ["gradlew", "./gradlew test"],
  ["pom.xml", "mvn test"],
  ["mix.exs", "mix test"],
  ["Package.swift", "swift test"],
  [".rspec", "bundle exec rspec"],
  ["phpunit.xml", "vendor/bin/phpunit"],
];
const NODE_RUNNERS: typeof BY_FILE = [
  ["pnpm-lock.yaml", "pnpm test"],
  ["yarn.lock", "yarn test"],
  ["bun.lock", "bun run test"],
];

/** The command that the project's own files suggest for its tests. It is never run unasked. */
export function suggestTestCommand(root: string): string[] | undefined {
  const first = (choices: typeof BY_FILE): string | undefined =>
    choices.find(([file]) => existsSync(join(root, file)))?.[1];
  const mentions = (file: string, pattern: RegExp): boolean => pattern.test(readTextFile(join(root, file)) ?? "");
  if (mentions("package.json", /"test"\s*:\s*"(?!echo \\"Error: no test)/))
    return (first(NODE_RUNNERS) ?? "npm test").split(" ");
  return (mentions("Makefile", /^test\s*:/m) ? "make test" : first(BY_FILE))?.split(" ");
}
