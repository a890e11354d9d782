import type { Failure } from "./ask.ts";
import type { PartReviews } from "./collect-findings.ts";
import type { Finding, Undecided } from "./outcome.ts";
import { describePlace } from "./text.ts";

/** A change passes only if this many seats read all of it. */
export const QUORUM = 2;

/** Why the reviews cannot carry a verdict, if they cannot. */
export function findReadingGap(parts: PartReviews[]): string | undefined {
  const unread = parts.filter(({ readers }) => readers < QUORUM);
  if (unread.length === 0) return undefined;
  if (unread.length < parts.length) {
    return `${unread.length} of the material's ${parts.length} parts had fewer than two usable reviews`;
  }
  return `${unread.some(({ readers }) => readers > 0) ? "Only one seat" : "No seat"} gave a usable review, and a verdict needs two`;
}

/** Why the votes cannot carry a verdict, if they cannot. */
export function findVotingGap(findings: Finding[]): string | undefined {
  const blocker = findings.find(
    ({ severity, status, votes }) => severity === "blocker" && status === "singleton" && votes.length === 0,
  );
  return blocker && `No judge was left to weigh the blocker at ${describePlace(blocker)}`;
}

/** Tells a gap that more money or a later try would close from one that neither would. */
export function explainGap(detail: string, failures: Failure[]): Undecided {
  if (failures.some(({ cause }) => cause === "budget"))
    return { cause: "budget", detail: `${detail}: the budget ran out` };
  const outages = failures.filter(({ cause }) => cause === "outage");
  if (outages.length === 0) return { cause: "other", detail };
  const ends = outages.flatMap(({ until }) => until ?? []);
  return { cause: "outage", detail, until: ends.length > 0 ? Math.min(...ends) : undefined };
}
