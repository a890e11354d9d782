// The files by which test runners, linters and build tools are told what to do.

/** A file that matters whatever the commands are: a tool finds it by its name. */
const ALWAYS = [
  /^((jest|vitest|playwright|cypress|ava|karma|web-test-runner|babel|eslint|prettier|stylelint|oxlint|nyc)\.(config|conf|workspace|projects)|(jest|vitest)\.setup|setupTests)\b/,
  /^\.(mocharc|taprc|nycrc|c8rc|babelrc|swcrc|eslintrc|eslintignore|prettierrc|prettierignore|oxlintrc|stylelintrc)\b/,
  /^([tj]sconfig.*\.json|biome\.jsonc?|turbo\.jsonc?|nx\.json|lerna\.json|jasmine\.json|bunfig\.toml|\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.c?js)$/,
  /^(conftest\.py|\.?pytest\.(ini|toml)|tox\.(ini|toml)|noxfile\.py|(site|user)customize\.py|(pytest|unittest)\.py|\.?mypy\.ini|\.?ruff\.toml|\.flake8|\.?pylintrc|\.coveragerc|pyrightconfig\.json|\.pre-commit-config\.yaml)$/,
  /^(\.rspec|spec_helper\.rb|\.rubocop\.yml|phpunit\.(dist\.)?xml(\.dist)?|phpstan\.neon(\.dist)?|\.golangci\.\w+|\.?(clippy|rustfmt)\.toml|dart_test\.yaml|analysis_options\.yaml|.*\.runsettings|\.bazelrc)$/,
  /^(nightloom\.ya?ml|\.gitlab-ci\.yml|\.travis\.yml|\.drone\.yml|\.woodpecker\.yml|Jenkinsfile|(azure|bitbucket)-pipelines\.yml)$/,
];
const ALWAYS_BY_PATH =
  /(^|\/)(node_modules\/\.bin\/|\.cargo\/config|\.config\/nextest\.toml|\.mvn\/)|^\.((github|gitea|forgejo)\/(workflows|actions)|circleci|buildkite|woodpecker)\//;

/** A file of commands, by the words that start its tool. The commands in it are followed too. */
export const TASK_FILES: [tool: RegExp, names: string[]][] = [
  [/^g?make$/, ["Makefile", "makefile", "GNUmakefile"]],
  [/^just$/, ["justfile", "Justfile", ".justfile"]],
  [/^task$/, ["Taskfile.yml", "Taskfile.yaml"]],
  [/^rake$/, ["Rakefile"]],
  [/^mise$/, ["mise.toml", ".mise.toml"]],
  [/^(invoke|inv)$/, ["tasks.py"]],
];

/** A file that matters once a command names its tool. */
const BY_TOOL: [tool: RegExp, name: RegExp][] = [
  [/^g?make$/, /\.mk$/],
  [/^rake$/, /\.rake$/],
  [/^vitest$/, /^vite\.config\./],
  [/^(cmake|ctest)$/, /^(CMakeLists\.txt|CMakePresets\.json|CTest.*)$/],
  [/^meson$/, /^meson\.build$/],
  [/^(gulp|grunt)$/, /^(gulp|grunt)file\./i],
  [/^sbt$/, /\.sbt$/],
  [/^mix$/, /^(mix|test_helper)\.exs$/],
];

const TOML_SECTION = /^(?=\s*\[[^\n]*\]\s*(?:#.*)?$)/m;
const sections = (pattern: RegExp) => (text: string) =>
  text.split(TOML_SECTION).filter((section) => pattern.test(section.trimStart().split("\n")[0] ?? ""));
const without = (pattern: RegExp) => (text: string) => [text.replace(pattern, "")];

/** Files that also list dependencies, with the part of each that is about checks. */
const MIXED: [name: RegExp, part: (text: string) => string[]][] = [
  [
    /^(pyproject\.toml|setup\.cfg)$/,
    sections(
      /pytest|ruff|mypy|pyright|pylint|flake8|coverage|black|isort|tox|\bpoe\b|taskipy|hatch\.envs|pdm\.scripts|^\[(tool|aliases)\]/,
    ),
  ],
  [/^Cargo\.toml$/, sections(/^\[+(lib|test|profile\.test|(workspace\.)?lints|workspace\])/)],
  [/^Cargo\.toml$/, (text) => text.match(/^\s*(autotests|test|harness)\s*=.*/gm) ?? []],
  [
    /^pom\.xml$/,
    without(
      /<dependency>(?:(?!<dependency>).)*?<\/dependency>|<\/?dependencies>|<version>[^<]*<\/version>/gs,
    ),
  ],
  [
    /\.gradle(\.kts)?$/,
    without(/^[ \t]*(\w*(implementation|api|compileOnly|runtimeOnly)\b|version\b)[^{;\n]*$/gim),
  ],
  [/\.[cf]sproj$/, without(/<(Package|Project)Reference [^>]*\/>|<\/?ItemGroup>|<Version>[^<]*<\/Version>/g)],
];

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Whether any change to this file is one to the checks. `tools` are the words of the commands. */
export function configuresChecks(path: string, tools: string[]): boolean {
  const name = nameOf(path);
  const isNamed = (tool: RegExp) => tools.some((word) => tool.test(nameOf(word)));
  return (
    ALWAYS.some((pattern) => pattern.test(name)) ||
    ALWAYS_BY_PATH.test(path) ||
    TASK_FILES.some(([tool, names]) => names.includes(name) && isNamed(tool)) ||
    BY_TOOL.some(([tool, pattern]) => pattern.test(name) && isNamed(tool))
  );
}

/** For a file that is only partly about checks: reads that part, without its spacing. */
export function findPartReader(path: string): ((text: string) => string) | undefined {
  const parts = MIXED.filter(([name]) => name.test(nameOf(path)));
  if (parts.length === 0) return undefined;
  return (text) =>
    parts
      .flatMap(([, part]) => part(text))
      .join("")
      .replace(/\s+/g, "");
}
