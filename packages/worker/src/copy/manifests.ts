import { basename } from "node:path/posix";

/** By lock file, the command that brings it in line with its manifest and upgrades nothing else. */
const LOCK_COMMANDS = new Map([
  ["package-lock.json", "npm install --package-lock-only --ignore-scripts --no-audit --no-fund"],
  ["npm-shrinkwrap.json", "npm install --package-lock-only --ignore-scripts --no-audit --no-fund"],
  ["pnpm-lock.yaml", "pnpm install --lockfile-only --no-frozen-lockfile --ignore-scripts"],
  ["yarn.lock", "YARN_ENABLE_IMMUTABLE_INSTALLS=false yarn install"],
  ["bun.lock", "bun install --lockfile-only"],
  ["bun.lockb", "bun install --lockfile-only"],
  ["deno.lock", "deno install"],
  ["Cargo.lock", "cargo update --workspace"],
  ["go.sum", "go mod tidy"],
  ["uv.lock", "uv lock"],
  ["poetry.lock", "poetry lock"],
  ["pdm.lock", "pdm lock --update-reuse"],
  ["Pipfile.lock", "pipenv lock"],
  ["Gemfile.lock", "bundle lock"],
  ["composer.lock", "composer update --minimal-changes --no-install --no-scripts"],
  ["mix.lock", "mix deps.get"],
  ["pubspec.lock", "dart pub get"],
  ["flake.lock", "nix flake lock"],
]);

const MANIFEST =
  /^(package\.json|pnpm-workspace\.yaml|\.npmrc|deno\.jsonc?|Cargo\.toml|go\.(mod|work)|pyproject\.toml|setup\.(py|cfg)|.*requirements.*\.(txt|in)|Pipfile|environment\.ya?ml|Gemfile|.*\.gemspec|composer\.json|mix\.exs|pubspec\.yaml|pom\.xml|.*\.gradle(\.kts)?|.*\.[cf]sproj|Package\.swift|CMakeLists\.txt|flake\.nix|\.tool-versions|\.gitmodules)$/;

/** The command that mends a lock file, run in its folder. `own` adds commands by path or by name. */
export function lockCommand(path: string, own: Record<string, string> = {}): string | undefined {
  const commands = new Map([...LOCK_COMMANDS, ...Object.entries(own)]);
  return commands.get(path) ?? commands.get(basename(path));
}

/** A command that builds or installs the project's own code, which the tests may then run in its place. */
const BUILDS =
  /(?<![\w./-])(build|compile|[cg]?make|ninja|generate|codegen|tsc|tsup|esbuild|webpack|rollup|babel|g?cc|clang|javac|rustc)(?![\w/.-])|\b(build|compile)\.\w+|\bg\+\+ |\bpip3? install \.(?![\w/])/;

/** Whether a change to this file calls for a setup command again: it builds, or the file is a manifest or one that it names. */
export function affectsSetup(path: string, command: string): boolean {
  if (BUILDS.test(command)) return true;
  const name = basename(path);
  const words = command.split(/[\s"';&|<>()=]+/).map((word) => word.replace(/^\.\//, ""));
  const isNamed = (word: string): boolean => word === path || path.startsWith(word.replace(/\/?\*?$/, "/"));
  return MANIFEST.test(name) || LOCK_COMMANDS.has(name) || words.some(isNamed);
}
