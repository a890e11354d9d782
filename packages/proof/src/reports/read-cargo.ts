import type { Report, TestResult } from "./report.ts";

const TEST = /^test (.{1,500}?)(?: \(line \d+\))?(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b/;

/** Reads what `cargo test` prints. Stable Rust writes neither TAP nor JUnit XML. */
export function readCargo(lines: string[]): Report[] {
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  const begun = count(/^running \d+ tests?$/);
  if (begun === 0) return [];
  const tests = lines.flatMap((line): TestResult[] => {
    const [, name, status] = TEST.exec(line) ?? [];
    if (!name) return [];
    if (status === "FAILED") return [{ name, status: "failed", how: "assertion" }];
    return [{ name, status: status === "ok" ? "passed" : "skipped" }];
  });
  // Without --no-fail-fast, cargo stops at the first program that fails, and then does not count them.
  const ranAll = count(/^test result: FAILED/) === 0 || count(/^error: \d+ targets? failed/) > 0;
  return [{ tests, complete: ranAll && begun === count(/^test result: /) }];
}
