import { SEVERITIES, type Severity, type Verdict } from "@nightloom/council";
import { type ReviewResult, standingFindings } from "@nightloom/review";
import type { Threshold } from "./options.ts";

/** As much of a review as its exit code needs. `gravest` is the severity of the gravest finding that stands. */
export type Ruling = { verdict: Verdict; gravest?: Severity };

export function rulingOf(result: ReviewResult): Ruling {
  const severities = standingFindings(result).map(({ severity }) => severity);
  return { verdict: result.verdict, gravest: SEVERITIES.find((each) => severities.includes(each)) };
}

/** 3 when there is no verdict, whatever the threshold; 1 when the review reaches it; otherwise 0. */
export function exitCodeOf({ verdict, gravest }: Ruling, threshold: Threshold = "never"): number {
  if (verdict === "undecided") return 3;
  if (threshold === "never") return 0;
  if (verdict === "rethink" || verdict === threshold) return 1;
  if (threshold === "fix" || threshold === "rethink") return 0;
  return gravest && SEVERITIES.indexOf(gravest) <= SEVERITIES.indexOf(threshold) ? 1 : 0;
}
