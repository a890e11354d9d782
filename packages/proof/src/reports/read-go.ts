import { IN_SUITE, type Report, type TestResult } from "./report.ts";

const TEST = /^\s*--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/;
const PACKAGE = /^(ok {2}|FAIL)\t(\S+)(.*)$/;

/** Reads what `go test -v` prints. Go writes neither TAP nor JUnit XML by itself. */
export function readGo(lines: string[]): Report[] {
  // Without -v, only failures are listed.
  if (!lines.some((line) => line.startsWith("=== RUN "))) return [];
  const reports: Report[] = [];
  let ended: [status: string, name: string][] = [];
  let panicked = false;
  for (const line of lines) {
    const [, status, test] = TEST.exec(line) ?? [];
    if (status && test) ended.push([status, test]);
    if (line.startsWith("panic: ")) panicked = true;
    const [, verdict, name, rest = ""] = PACKAGE.exec(line) ?? [];
    if (!name) continue;
    // A package that passes may have run failing tests on purpose, to test its own helpers.
    const own = ended.filter(([status]) => verdict === "FAIL" || status !== "FAIL");
    const tests = own.map(([status, test]) => resultOf(name + IN_SUITE + test, status, panicked));
    if (verdict === "FAIL" && !tests.some(({ status }) => status === "failed"))
      tests.push({ name, status: "failed", how: rest.includes(" failed]") ? "load" : "error" });
    reports.push({ tests, complete: !panicked });
    ended = [];
    panicked = false;
  }
  return reports;
}

function resultOf(name: string, status: string, panicked: boolean): TestResult {
  if (status === "FAIL") return { name, status: "failed", how: panicked ? "error" : "assertion" };
  return { name, status: status === "PASS" ? "passed" : "skipped" };
}
