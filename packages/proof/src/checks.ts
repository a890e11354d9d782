import type { Edit } from "./files/change.ts";
import { type CheckRun, namesOf } from "./reports/report.ts";

/** Runs the checks for a proof. Each call gives a run for each command, or nothing when `setup` fails there. */
export type Checks = {
  commands: string[];
  /** How long the commands took on the head. */
  durationMs: number;
  /** Tests that have both failed and passed on the head. `unknown` when a command did so with no report. */
  flakyTests: string[] | "unknown";
  /** Tests that fail on the head as they do on the base. */
  oldFailures: string[];
  /** On the head with some edits. */
  onHead(edits: Edit[], options: { purpose: string; timeoutMs: number }): Promise<CheckRun[] | undefined>;
  onBase(command: string): Promise<CheckRun | undefined>;
};

/** Runs the checks on an edited head. Code that lacks its fix may never end, so time is bounded. */
export function runEdited(checks: Checks, edits: Edit[], purpose: string): Promise<CheckRun[] | undefined> {
  return checks.onHead(edits, { purpose, timeoutMs: Math.max(5 * 60_000, 10 * checks.durationMs) });
}

/** Whether a run fails in another way than the head does. */
export function failsAnew(run: CheckRun, { oldFailures }: Pick<Checks, "oldFailures">): boolean {
  if (run.passed) return false;
  const failures = namesOf(run.report, "failed");
  return failures.length === 0 || failures.some((name) => !oldFailures.includes(name));
}
