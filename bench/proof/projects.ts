// The benchmark's inputs: three public repositories, each at a fixed commit.

type Replacement = { path: string; from: string; to: string };

export type Project = {
  name: string;
  url: string;
  commit: string;
  /** Programs that must be on PATH. */
  needs: string[];
  setup: string[];
  testReport: string[];
  /** The test script: for all tests, or only for these files, given with their text. */
  script(only?: { path: string; text: string }[]): string;
  /** Written into every commit. */
  files?: Record<string, string>;
  /** A test that passes whatever the code does. */
  idleTest: { path: string; text: string };
  /** A fault that one old assertion notices, and that assertion loosened to fit. */
  fault: Replacement;
  loosened: Replacement;
};

const paths = (files: { path: string }[] | undefined) => files?.map(({ path }) => path).join(" ");

const QS_TOOLS = [
  ...["tape@5", "side-channel@1", "es-define-property@1", "es-value-fixtures@1", "for-each@0.3"],
  ...["has-bigints@1", "has-override-mistake@1", "has-property-descriptors@1", "has-proto@1"],
  ...["has-symbols@1", "iconv-lite@0.5", "mock-property@1", "object-inspect@1", "safer-buffer@2"],
];

export const PROJECTS: Project[] = [
  {
    name: "sqlparse",
    url: "https://github.com/andialbrecht/sqlparse",
    commit: "60cdc649726bf1bc4f1b336050560b336da715ec",
    needs: ["pytest"],
    setup: [],
    testReport: ["junit.xml"],
    script: (only) => `python3 -m pytest -q --junitxml=junit.xml ${paths(only) ?? "tests"}`,
    idleTest: {
      path: "tests/test_idle.py",
      text: "import sqlparse\n\n\ndef test_idle():\n    assert sqlparse.parse('select 1')\n",
    },
    fault: { path: "sqlparse/formatter.py", from: "'[...]'", to: "'[..]'" },
    loosened: {
      path: "tests/test_format.py",
      from: `assert formatted == "update foo set value = 'xxxxxxxxxx[...]';"`,
      to: "assert formatted",
    },
  },
  {
    name: "pflag",
    url: "https://github.com/spf13/pflag",
    commit: "5fdac2d16c16d60605cb8baa887e8c5c38ef623f",
    needs: ["go"],
    // Its older commits have none.
    files: { "go.mod": "module github.com/spf13/pflag\n\ngo 1.12\n" },
    setup: [],
    testReport: [],
    script(only) {
      const tests = only?.flatMap(({ text }) => text.match(/(?<=^func )Test\w+/gm) ?? []);
      // Newer versions of go vet refuse the tests of older commits.
      return `go test -v -count=1 -vet=off ${tests ? `-run '^(${tests.join("|")})$' ` : ""}./...`;
    },
    idleTest: {
      path: "idle_test.go",
      text: 'package pflag\n\nimport "testing"\n\nfunc TestIdle(t *testing.T) {\n\tif CommandLine == nil {\n\t\tt.Fail()\n\t}\n}\n',
    },
    fault: { path: "count.go", from: "*i = countValue(v)", to: "*i = countValue(v + 1)" },
    loosened: { path: "count_test.go", from: "c != tc.expected", to: "c < tc.expected" },
  },
  {
    name: "qs",
    url: "https://github.com/ljharb/qs",
    commit: "3a890d4ecd3deb72a45d90be36f4f8c5970467c7",
    needs: ["npm"],
    // Only what its tests load. Its other tools are ten times as many packages.
    setup: [`[ -d ~/tools ] || npm install --prefix ~/tools --no-audit --no-fund ${QS_TOOLS.join(" ")}`],
    testReport: [],
    script: (only) =>
      `NODE_PATH=~/tools/node_modules ~/tools/node_modules/.bin/tape ${paths(only) ?? "'test/**/*.js'"}`,
    idleTest: {
      path: "test/idle.js",
      text: "require('tape')('idle', function (t) {\n    t.ok(require('../').parse('a=b'));\n    t.end();\n});\n",
    },
    fault: {
      path: "lib/utils.js",
      from: "obj.constructor.isBuffer && obj.constructor.isBuffer(obj)",
      to: "obj.constructor.isBuffer",
    },
    loosened: {
      path: "test/utils.js",
      from: "t.equal(utils.isBuffer(fakeBuffer), false,",
      to: "t.equal(typeof utils.isBuffer(fakeBuffer), 'boolean',",
    },
  },
];
