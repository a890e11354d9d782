import type { DiffFile } from "./read-diff.ts";

/** A place in a change that a person should look at. */
export type Notice = { path: string; line?: number; detail: string };

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|e2e)\//i;
const TEST_NAME = /(^|[/._-])(test|spec)s?\.\w+$|(^|\/)test[_-][^/]*$|[a-z](Test|Spec)s?\.\w+$/;
const CODE = /\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|scala|cs|php|swift|exs|c|cc|cpp|sh|bats|dart|lua)$/;

/** Lines that begin a test. The first group is its name, where the line has one. */
const DECLARATIONS = [
  /^\s*(?:await |t\.)?[xf]?(?:it|test|specify)(?:\.(?:skip|only|todo|concurrent|serial|fails|failing|fixme))*[( ]\s*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|$)/,
  /^\s*(?:async |public )?(?:def|func|function) ([tT]est\w*)/,
  /^\s*(#\[(?:\w+::)?test\b.*\]|@Test\b|@ParameterizedTest\b|\[(?:Fact|Theory|Test|TestMethod)\b)/,
];

const SKIPS = [
  /\b(?:it|test|describe|suite|context)(?:\.\w+)?\.(?:skip|skipIf|todo|only|fails|failing|fixme)\b/,
  /^\s*(?:x(?:it|test|describe|context|specify)|f(?:it|describe))[( ]/,
  /[{,]\s*(?:skip|todo|only):\s*(?:true|["'`])/,
  /\b(?:t|ctx|context|this)\.(?:skip|todo|Skip|Skipf|SkipNow)\(/,
  /\bpytest\.(?:mark\.)?(?:skip|skipif|xfail)\b|@(?:unittest\.)?(?:skip|skipIf|skipUnless|expectedFailure)\b|\.skipTest\(/,
  /^\s*(?:#\[ignore\b|@Disabled\b|@Ignore\b|\[Ignore\b|@tag :skip|(?:skip|pending)(?:$| ["']))|\(Skip\s*=|markTestSkipped|XCTSkip|GTEST_SKIP/,
];

// Longer lines are generated code or data, on which the patterns would only lose time.
const MAX_LINE = 500;

const isTestFile = (path: string): boolean =>
  CODE.test(path) && (TEST_FOLDER.test(path) || TEST_NAME.test(path));
// Rust keeps its tests beside the code.
const mayHoldTests = (path: string): boolean => isTestFile(path) || path.endsWith(".rs");

function declared(text: string): string | undefined {
  const start = text.slice(0, MAX_LINE).trimEnd();
  const match = DECLARATIONS.map((pattern) => pattern.exec(start)).find(Boolean);
  return match ? (match.slice(1).find(Boolean) ?? start.trim()) : undefined;
}

/** Tests that a change removes or comments out. One that only moves, under the same name, is not listed. */
export function deletedTests(files: DiffFile[]): Notice[] {
  const arrivals = files
    .filter(({ path }) => mayHoldTests(path))
    .flatMap(({ added }) => added.flatMap(({ text }) => declared(text) ?? []));
  const unclaimed = Map.groupBy(arrivals, (name) => name);
  return files
    .filter(({ oldPath }) => mayHoldTests(oldPath))
    .flatMap(({ oldPath, path, deleted, removed }): Notice[] => {
      const tests = removed.flatMap(({ text, line }) => {
        const name = declared(text);
        return name === undefined ? [] : [{ path: oldPath, line, detail: name }];
      });
      const gone = tests.filter(({ detail }) => unclaimed.get(detail)?.pop() === undefined);
      if (!isTestFile(oldPath)) return gone;
      if (!isTestFile(path))
        return [{ path: oldPath, detail: `renamed to ${path}, which is not a test file` }];
      const allMoved = tests.length > 0 && gone.length === 0;
      return deleted && !allMoved ? [{ path: oldPath, detail: "the whole file" }] : gone;
    });
}

/** Lines that a change adds to skip a test, or to run only some. */
export function skippedTests(files: DiffFile[]): Notice[] {
  return files
    .filter(({ path }) => mayHoldTests(path))
    .flatMap(({ path, added, removed }) => {
      const before = Map.groupBy(removed, ({ text }) => text.trim());
      return added
        .map(({ text, line }) => ({ path, line, detail: text.trim().slice(0, MAX_LINE) }))
        .filter(({ detail }) => SKIPS.some((pattern) => pattern.test(detail)) && !before.get(detail)?.pop());
    });
}
