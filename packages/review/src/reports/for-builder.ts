import { describePlace, type Finding } from "@nightloom/council";
import type { ReviewResult } from "../review-result.ts";
import { otherReports, standingFindings } from "./wording.ts";

/** What the author of a change must fix, as plain text for an agent's brief. */
export function renderForBuilder(result: ReviewResult): string {
  const standing = standingFindings(result);
  // A chair may say fix over findings that the judges left open.
  const open = result.findings.filter(({ status }) => status === "contested" || status === "singleton");
  const show = (finding: Finding, at: number): string => {
    const { severity, title, evidence, suggestion, unplaced } = finding;
    return [
      `${at + 1}. ${describePlace(finding)}${unplaced ? ", or near it" : ""} (${severity}): ${title}`,
      evidence !== title && evidence,
      ...otherReports(finding).map(({ text }) => `Another reviewer: ${text}`),
      suggestion && `Suggestion: ${suggestion}`,
    ]
      .filter(Boolean)
      .join("\n")
      .replaceAll("\n", "\n   ");
  };
  const findings = standing.length > 0 ? standing : open;
  return [`The review's verdict is "${result.verdict}". ${result.summary}`, ...findings.map(show)].join(
    "\n\n",
  );
}
