// What an issue's latest run means for the issue.
import type { QueuedIssue } from "@nightloom/admission";
import {
  type Cause,
  describe,
  type HoldRecord,
  isDue,
  isUnfinished,
  jobOf,
  type Run,
  type RunView,
  type ShownState,
} from "@nightloom/runs";
import { FAILED, stateLabel } from "../labels.ts";

export type Standing =
  /** A new run may be asked for. `used` is what admission weighs against the limits. */
  | { kind: "new"; used?: QueuedIssue["used"] }
  | { kind: "resume" }
  /** Admission holds it for its run or its open pull request. */
  | { kind: "under-way" }
  | { kind: "held"; hold: Pick<HoldRecord, "reason" | "detail" | "holder" | "until"> };

const HOLD_REASONS: Partial<Record<ShownState | Cause, string>> = {
  closed: "closed-pull-request",
  draft: "open-pull-request",
  merged: "done",
  "daily-budget": "budget",
  "plan-limit": "plan-limit",
  "run-budget": "run-budget",
  attempts: "attempts",
  stack: "stack",
};

const LONGEST_REASON = 400;

/** `labels` is left out when they were read before the run had set its own. */
type Circumstances = { shown: RunView; labels?: string[] | undefined; isAtWork: boolean; now: number };

export function standingOf(run: Run, { shown, labels, isAtWork, now }: Circumstances): Standing {
  const { state, cause } = shown;
  if (isAtWork) return { kind: "under-way" };
  // A run that is admitted with nobody at it was left by a crash.
  if (isDue(run, now) && cause !== "stack") return { kind: "resume" };
  if (!isUnfinished(run) && run.settled && isAskedAgain(run, shown, labels)) return { kind: "new" };
  if (state === "failed" && run.settled && (cause === "attempts" || cause === "continuations")) {
    // A run that fails for its continuations was stopped once more than it went on.
    return { kind: "new", used: { [cause]: Math.max(1, run.used[cause]) } };
  }
  if (state === "ready") return { kind: "under-way" };

  const why = (shown.reason ?? describe(run, shown)).replace(/\s+/g, " ").slice(0, LONGEST_REASON);
  return {
    kind: "held",
    hold: {
      reason: HOLD_REASONS[state] ?? (cause && HOLD_REASONS[cause]) ?? state,
      detail: [why, shown.advice].filter(Boolean).join(" "),
      holder: state === "parked" ? { kind: "run", ...jobOf(run) } : { kind: "person" },
      until: shown.wakeAt,
    },
  };
}

/** By `conductor retry`, by taking `agent:failed` off, or by putting the queue label back. */
function isAskedAgain(run: Run, shown: RunView, labels: string[] | undefined): boolean {
  if (run.retry || shown.cause === "unqueued") return true;
  if (!labels) return false;
  return stateLabel(shown) === FAILED ? !labels.includes(FAILED) : shown.cause === "answered";
}
