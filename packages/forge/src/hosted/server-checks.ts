// What diagnosing any forge on a server has in common: the order of the checks, and their usual results.
import type { Diagnosis } from "@nightloom/format";
import { type CheckResult, fail, ok, runCheck, warn } from "../core/diagnose.ts";
import type { Checks } from "../core/pull-request.ts";

type ServerChecks = Record<"rights" | "base" | "label" | "account", () => Promise<CheckResult>>;

/** Without the rights the other checks would only fail too, so they are left out. */
export async function runServerChecks(checks: ServerChecks): Promise<Diagnosis[]> {
  const rights = await runCheck("forge rights", checks.rights);
  if (rights.status === "fail") return [rights];
  return [
    rights,
    await runCheck("base branch", checks.base),
    await runCheck("queue label", checks.label),
    await runCheck("forge account", checks.account),
  ];
}

/** The result for a base branch that exists. `more` follows the detail, unless its CI is unreadable. */
export function describeBase(base: string, ci: Checks, more = ""): CheckResult {
  if (ci.kind === "unreadable") {
    const [detail, remedy = ""] = ci.detail.split("; ");
    return warn(`${base}, but ${detail}`, remedy);
  }
  const state = ci.kind === "none" ? "with no CI" : `whose CI is readable (${ci.kind})`;
  return ok(`${base}, ${state}${more}`);
}

export const archived = (repository: string): CheckResult =>
  fail(`${repository} is archived`, "unarchive it");

export const missingBase = (repository: string, base: string): CheckResult =>
  fail(`${repository} has no branch ${base}`, 'push a first commit, or correct "base"');

export const issuesTurnedOff = (repository: string): CheckResult =>
  warn(`${repository} has its issues turned off`, 'turn them on, or name a "tracker"');
