import { failureKind } from "./failure-kind.ts";
import { IN_SUITE, type Report, type TestResult } from "./report.ts";

const OPENING = /^( *)▶ (.+)$/;
const RESULT = /^( *)([✔✖﹣⚠]) (.{1,1000}) \([\d.]+ms\)( # .*)?$/;
const SUMMARY = /^ℹ tests \d+$/;

type Suite = { name: string; firstTest: number };

/** Reads what `node --test` prints by default, which since Node 23 is no longer TAP. */
export function readNode(lines: string[]): Report[] {
  const [end, ...others] = lines.flatMap((line, index) => (SUMMARY.test(line) ? index : []));
  // After its summary it lists the failures again, and nothing marks where a second run begins.
  if (end === undefined || others.length > 0) return [];
  const errors = errorsByName(lines.slice(end));
  const tests: TestResult[] = [];
  const suites: Suite[] = [];
  for (const line of lines.slice(0, end)) {
    const [, margin = "", opened] = OPENING.exec(line) ?? [];
    if (opened) suites.splice(margin.length / 2, suites.length, { name: opened, firstTest: tests.length });
    const [, indent = "", mark, own, remark] = RESULT.exec(line) ?? [];
    if (!own) continue;
    const [closed] = suites.splice(indent.length / 2);
    const name = [...suites.map((suite) => suite.name), own].join(IN_SUITE);
    const result = resultOf(name, remark ? undefined : mark, errors.get(own));
    // A suite counts as a test only when it fails and none of its tests does.
    const isSuite = closed?.name === own;
    if (!isSuite || (hasFailed(result) && !tests.slice(closed.firstTest).some(hasFailed))) tests.push(result);
  }
  return [{ tests, complete: true }];
}

const hasFailed = ({ status }: TestResult): boolean => status === "failed";

function resultOf(name: string, mark: string | undefined, error = ""): TestResult {
  if (mark === "✖") return { name, status: "failed", how: failureKind(error) };
  return { name, status: mark === "✔" ? "passed" : "skipped" };
}

/** The first line of each error, in the list of failing tests. */
function errorsByName(lines: string[]): Map<string, string> {
  const named = lines.flatMap((line, index): [string, string][] => {
    const name = RESULT.exec(line)?.[3];
    return name ? [[name, lines[index + 1] ?? ""]] : [];
  });
  return new Map(named);
}
