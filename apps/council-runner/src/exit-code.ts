import { SEVERITIES } from "@nightloom/council";
import { type ReviewResult, standingFindings } from "@nightloom/review";
import type { Threshold } from "./options.ts";

/** 3 when there is no verdict, whatever the threshold; 1 when the review reaches it; otherwise 0. */
export function exitCodeOf(result: ReviewResult, threshold: Threshold = "never"): number {
  const { verdict } = result;
  if (verdict === "undecided") return 3;
  if (threshold === "never") return 0;
  if (verdict === "rethink" || verdict === threshold) return 1;
  if (threshold === "fix" || threshold === "rethink") return 0;
  const failing = SEVERITIES.slice(0, SEVERITIES.indexOf(threshold) + 1);
  return standingFindings(result).some(({ severity }) => failing.includes(severity)) ? 1 : 0;
}
