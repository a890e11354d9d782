/** The commands that make a repository ready and test it. */
export type Commands = { setup?: string | undefined; checks?: string | undefined };

/** The first whose file the repository has wins. */
const NODE_INSTALLS: [lockFile: string, setup: string, checks: string][] = [
  ["pnpm-lock.yaml", "pnpm install --frozen-lockfile", "pnpm test"],
  ["yarn.lock", "yarn install", "yarn test"],
  ["bun.lock", "bun install", "bun run test"],
  ["package-lock.json", "npm ci", "npm test"],
  ["package.json", "npm install --no-package-lock", "npm test"],
];

const OTHERS: [file: string, commands: Commands][] = [
  ["Cargo.toml", { checks: "cargo test" }],
  ["go.mod", { checks: "go test ./..." }],
  ["uv.lock", { setup: "uv sync", checks: "uv run pytest" }],
  ["poetry.lock", { setup: "poetry install", checks: "poetry run pytest" }],
  ["pyproject.toml", { checks: "python3 -m pytest" }],
  ["Gemfile", { setup: "bundle install", checks: "bundle exec rake" }],
  ["pom.xml", { checks: "mvn -q test" }],
  ["gradlew", { checks: "./gradlew test" }],
];

/** Guesses from the files at a repository's top. `read` gives nothing for a file that is not there. */
export function guessCommands(read: (file: string) => string | undefined): Commands {
  const manifest = read("package.json");
  const node = manifest && NODE_INSTALLS.find(([file]) => read(file) !== undefined);
  if (node) {
    const hasTests = /"test"\s*:\s*"(?!echo \\"Error: no test)/.test(manifest);
    const hasDependencies = /"(dependencies|devDependencies|workspaces)"\s*:/.test(manifest);
    return { setup: hasDependencies ? node[1] : undefined, checks: hasTests ? node[2] : undefined };
  }
  const make = /^test\s*:/m.test(read("Makefile") ?? "") ? { checks: "make test" } : {};
  return OTHERS.find(([file]) => read(file) !== undefined)?.[1] ?? make;
}
