// What an issue's latest run means for the issue.
import type { Holder, QueuedIssue } from "@nightloom/admission";
import type { Run, RunCause } from "@nightloom/store";
import { FAILED } from "../labels.ts";
import { hasEnded, isDue, isGivenUp } from "../run/states.ts";
import { describeState, wayOut } from "../text/status.ts";

export type Standing =
  /** A new run may be asked for. `used` is what admission weighs against the limits. */
  | { kind: "new"; used?: QueuedIssue["used"] }
  | { kind: "resume" }
  /** Admission holds it for its run or its open pull request. */
  | { kind: "under-way" }
  | { kind: "held"; reason: string; detail: string; holder: Holder; until?: number | undefined };

const HOLD_REASONS: Partial<Record<RunCause, string>> = {
  "daily-budget": "budget",
  "plan-limit": "plan-limit",
  "run-budget": "run-budget",
  attempts: "attempts",
};

/** `labels` is left out when they were read before the run had set its own. */
type Circumstances = { labels?: string[] | undefined; working: boolean; now: number };

export function standingOf(run: Run | undefined, { labels, working, now }: Circumstances): Standing {
  if (!run) return { kind: "new" };
  if (working) return { kind: "under-way" };
  // A run that is marked running with nobody at it was left by a crash.
  if (run.state === "running" || (run.state === "parked" && isDue(run, now))) return { kind: "resume" };
  if (hasEnded(run) && run.settled && isAskedAgain(run, labels)) return { kind: "new" };
  if (run.state === "failed" && run.settled && (run.cause === "attempts" || run.cause === "continuations")) {
    // A run that fails for its continuations was stopped once more than it went on.
    return { kind: "new", used: { [run.cause]: Math.max(1, run.used[run.cause]) } };
  }
  if (run.state === "done" && run.pullRequest?.state === "open") return { kind: "under-way" };
  return {
    kind: "held",
    reason: holdReason(run),
    detail: [(run.reason ?? describeState(run)).replace(/\s+/g, " ").slice(0, 400), wayOut(run)]
      .filter(Boolean)
      .join(" "),
    holder: run.state === "parked" ? { kind: "run", repo: run.repo, issue: run.issue } : { kind: "person" },
    until: run.wakeAt,
  };
}

function holdReason({ state, cause, pullRequest }: Run): string {
  if (pullRequest?.state === "closed") return "closed-pull-request";
  if (state === "draft") return "open-pull-request";
  return (cause && HOLD_REASONS[cause]) ?? state;
}

/** By `conductor retry`, by taking `agent:failed` off, or by putting the queue label back. */
function isAskedAgain(run: Run, labels: string[] | undefined): boolean {
  if (run.retry || run.cause === "unqueued") return true;
  if (!labels) return false;
  if (run.state === "failed" || isGivenUp(run)) return !labels.includes(FAILED);
  return run.cause === "answered";
}
