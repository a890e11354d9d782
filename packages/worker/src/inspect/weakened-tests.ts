import type { DiffFile } from "@nightloom/git";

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
export const mayHoldTests = (path: string): boolean => isTestFile(path) || path.endsWith(".rs");

export const isNamedAsTest = (path: string): boolean => CODE.test(path) && TEST_NAME.test(path);

const isSkip = (text: string): boolean => SKIPS.some((pattern) => pattern.test(text));

/** Whether a line declares or skips a test. No other line of a diff matters here. */
export function saysOfTests(text: string): boolean {
  return text.length > 1 && (declared(text) !== undefined || isSkip(text.trim().slice(0, MAX_LINE)));
}

const addedIn = ({ lines }: DiffFile) => lines.filter((line) => line.kind === "add");
const removedIn = ({ lines }: DiffFile) => lines.filter((line) => line.kind === "del");

function declared(text: string): string | undefined {
  const start = text.slice(0, MAX_LINE).trimEnd();
  const match = DECLARATIONS.map((pattern) => pattern.exec(start)).find(Boolean);
  return match ? (match.slice(1).find(Boolean) ?? start.trim()) : undefined;
}

/** Tests that a change removes or comments out. One that only moves, under the same name, is not listed. */
export function deletedTests(files: DiffFile[]): Notice[] {
  const arrivals = files
    .filter(({ path }) => mayHoldTests(path))
    .flatMap((file) => addedIn(file).flatMap(({ text }) => declared(text) ?? []));
  const unclaimed = Map.groupBy(arrivals, (name) => name);
  return files
    .filter(({ oldPath }) => mayHoldTests(oldPath))
    .flatMap((file): Notice[] => {
      const { oldPath, path, status } = file;
      const tests = removedIn(file).flatMap(({ text, old: line }) => {
        const name = declared(text);
        return name === undefined ? [] : [{ path: oldPath, line, detail: name }];
      });
      const gone = tests.filter(({ detail }) => unclaimed.get(detail)?.pop() === undefined);
      if (!isTestFile(oldPath)) return gone;
      if (!isTestFile(path))
        return [{ path: oldPath, detail: `renamed to ${path}, which is not a test file` }];
      const allMoved = tests.length > 0 && gone.length === 0;
      return status === "deleted" && !allMoved ? [{ path: oldPath, detail: "the whole file" }] : gone;
    });
}

/** Lines that a change adds to skip a test, or to run only some. */
export function skippedTests(files: DiffFile[]): Notice[] {
  return files
    .filter(({ path }) => mayHoldTests(path))
    .flatMap((file) => {
      const before = Map.groupBy(removedIn(file), ({ text }) => text.trim());
      return addedIn(file)
        .map(({ text, new: line }) => ({ path: file.path, line, detail: text.trim().slice(0, MAX_LINE) }))
        .filter(({ detail }) => isSkip(detail) && !before.get(detail)?.pop());
    });
}
