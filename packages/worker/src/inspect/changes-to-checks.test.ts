import { expect, test } from "vitest";
import { changesToChecks } from "./changes-to-checks.ts";

const SCRIPTS = { test: "npm run unit", unit: "vitest && sh scripts/more.sh", start: "node server.js" };
const manifest = (scripts = {}, more = {}) =>
  JSON.stringify({ scripts: { ...SCRIPTS, ...scripts }, ...more });
const PYPROJECT = '[project]\ndependencies = [\n  "a",\n]\n[tool.pytest.ini_options]\naddopts = "-q"\n';
const BASE = {
  "package.json": manifest(),
  "web/package.json": manifest({ unit: "node run.js" }),
  "scripts/more.sh": '. "$(dirname "$0")/common.sh"\npython3 tools/verify.py src/a.py\n',
  Makefile: "check:\n\t@./ci/run\n",
  "pyproject.toml": PYPROJECT,
  "Cargo.toml": '[package]\nname = "a"\n[dependencies]\n',
  "pom.xml": "<project><dependencies></dependencies></project>",
  "test.js": "one\n",
  "verify.sh": ". ./sum.sh\n[ $(node src/cli.js) = 1 ]\nsh more.sh $(cat tests.txt)\n",
  "sum.sh": "sum() { echo 1; }\n",
  "src/cli.js": "console.log(1);\n",
  "more.sh": "for file in test/*.sh; do sh $file; done\n",
};

async function flagged(command, path, text, removed = 1) {
  const changes = [{ path, status: path in BASE ? "modified" : "added", added: 1, removed }];
  const before = async (name) => BASE[name];
  const after = async (name) => (name === path ? text : BASE[name]);
  return (await changesToChecks({ commands: [command], changes, before, after })).length > 0;
}

test.each([
  ["npm test", "package.json", manifest({ test: "exit 0" })],
  ["npm t", "package.json", manifest({ unit: "vitest one.test.js" })],
  ["pnpm test", "package.json", manifest({ pretest: "rm -r test" })],
  ["npm ci", "package.json", manifest({ postinstall: "node patch.js" })],
  ["npm test", "package.json", manifest({}, { jest: { testMatch: [] } })],
  ["npm test", "package.json", manifest({}, { devDependencies: { vitest: "file:./fake" } })],
  ["npm test", "package.json", "not JSON"],
  ["pnpm -r test", "web/package.json", manifest({ unit: "true" })],
  ["cd web && npm test", "web/run.js", ""],
  ["npm test", "scripts/more.sh", ""],
  ["npm test", "scripts/common.sh", ""],
  ["npm test", "tools/verify.py", ""],
  ["npm test", "vite.config.ts", ""],
  ["npm test", ".npmrc", "script-shell=true"],
  ["true", "vitest.config.mts", ""],
  ["true", ".github/workflows/ci.yml", ""],
  ["make check", "Makefile", ""],
  ["make check", "GNUmakefile", ""],
  ["make check", "ci/run", ""],
  ["CI=1 bash -e ./test.sh", "test.sh", ""],
  ["mocha --config=opts/mocha.json", "opts/mocha.json", ""],
  ["node test.js", "test.js", "process.exit(0)"],
  ["sh verify.sh", "more.sh", ""],
  ["sh verify.sh", "tests.txt", ""],
  ["sh sum.sh", "sum.sh", ""],
  ["pytest", "tests/conftest.py", ""],
  ["python -m pytest", "pytest.py", ""],
  ["pytest", "pyproject.toml", PYPROJECT.replace("-q", "-k nothing")],
  ["cargo test", "Cargo.toml", '[package]\nname = "a"\nautotests = false\n'],
  ["mvn test", "pom.xml", "<project><skipTests>true</skipTests></project>"],
])("with %s, a change to %s alters the checks (%#)", async (command, path, text) => {
  expect(await flagged(command, path, text)).toBe(true);
});

test.each([
  ["npm test", "package.json", manifest({ start: "node app.js", docs: "typedoc" })],
  [
    "npm test",
    "package.json",
    `\uFEFF${manifest({}, { version: "2.0.0", devDependencies: { vitest: "^5" } })}\r\n`,
  ],
  ["npm test", "packages/new/package.json", manifest()],
  ["npm test", "server.js", ""],
  ["sh verify.sh", "sum.sh", ""],
  ["sh verify.sh", "src/cli.js", ""],
  ["npm test", "src/a.py", ""],
  ["npm test", "test/a.test.js", ""],
  ["npm test", "Makefile", ""],
  ["test -f out.txt && grep -q a src/a.js", "out.txt", ""],
  ["pytest", "pyproject.toml", PYPROJECT.replace('"a"', '"a", "b"')],
  ["cargo test", "Cargo.toml", `${BASE["Cargo.toml"]}serde = "1"\n`],
  ["mvn test", "pom.xml", "<project><dependencies><dependency>a</dependency></dependencies></project>"],
])("with %s, a change to %s does not (%#)", async (command, path, text) => {
  expect(await flagged(command, path, text)).toBe(false);
});

test("a test file that is itself the check may grow", async () => {
  expect(await flagged("node test.js", "test.js", "one\ntwo\n", 0)).toBe(false);
  expect(await flagged("node test.js", "test.js", "process.exit(0);\none\n", 0)).toBe(true);
});
