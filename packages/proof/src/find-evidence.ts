import { type Doubt, type Evidence, sample } from "./proof.ts";
import { failureKind } from "./reports/failure-kind.ts";
import { type CheckRun, type FailureKind, namesOf } from "./reports/report.ts";

export type Finding = { kind: "evidence"; evidence: Evidence } | { kind: "doubt"; doubt: Doubt };

export const STRONGEST_FIRST: FailureKind[] = ["assertion", "error", "load", "unknown"];

/** Runs of one command: twice without the change's code, and once more with it. */
export type Trial = {
  without: [CheckRun, CheckRun];
  with: CheckRun;
  /** Tests that have both failed and passed on the head before. */
  flakyTests: string[];
};

const doubt = (reason: Doubt): Finding => ({ kind: "doubt", doubt: reason });

const found = (how: FailureKind, tests: string[]): Finding => ({
  kind: "evidence",
  evidence: { how, tests: sample(tests) },
});

/** Whether a command fails for want of the change, and not by chance or as it does anyway. */
export function findEvidence({ without: [first, second], with: control, flakyTests }: Trial): Finding {
  if (first.passed) return doubt({ kind: "passes-without" });
  if (first.stopped || second.stopped) return doubt({ kind: "timed-out" });
  if (second.passed) return doubt({ kind: "flaky" });

  const failures = (first.report?.tests ?? []).filter((test) => test.status === "failed");
  const failsAgain = new Set(namesOf(second.report, "failed"));
  const passes = new Set(namesOf(control.report, "passed"));
  const stillFails = new Set(namesOf(control.report, "failed"));
  const mended = failures.filter(({ name }) => !stillFails.has(name));
  const steady = mended.filter(({ name }) => failsAgain.has(name) && !flakyTests.includes(name));

  for (const how of STRONGEST_FIRST) {
    const tests = steady.filter((test) => test.how === how && passes.has(test.name));
    if (tests.length > 0)
      return found(
        how,
        tests.map(({ name }) => name),
      );
  }
  if (mended.length > steady.length) return doubt({ kind: "flaky" });

  // A file that cannot load is reported under its own name, and once it loads, under those of its tests.
  const vanished = steady.filter(({ how }) => how === "assertion");
  if (vanished.length > 0) return doubt({ kind: "not-run", tests: sample(vanished.map(({ name }) => name)) });
  const reported = new Set(first.report?.tests.map(({ name }) => name));
  const appeared = [...passes].filter((name) => !reported.has(name));
  const stoppedEarly = first.report?.complete !== true && (control.passed || control.report?.complete);
  if (steady.length > 0 || stoppedEarly) {
    if (control.report && appeared.length === 0) return doubt({ kind: "passes-without" });
    const how = steady.find((test) => test.how !== "unknown")?.how ?? failureKind(first.output);
    // Of the tests that did not run, none is known to fail.
    return found(how, []);
  }
  // Every test fared alike, so something else failed, such as a limit on coverage.
  if (first.report) return doubt({ kind: "passes-without" });
  return doubt({ kind: "red-base" });
}
