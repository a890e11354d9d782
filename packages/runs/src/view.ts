// How a run is shown. The command line, the board, the status comment and notifications all use this.
import { adviceFor } from "./advice.ts";
import { type HoldRecord, holdNeedsPerson } from "./holds.ts";
import type { NewRun } from "./run.ts";
import type { Attention, Cause, RunView, Shown, ShownState, Viewed, Viewpoint } from "./shown.ts";
import { stackPlaceOf } from "./stack.ts";
import { isAdmitted, isFinal, isUnfinished } from "./status.ts";
import { nameOf } from "./subject.ts";

const FAILURES: Cause[] = ["broken", "crashed", "refused", "too-large", "no-model", "attempts"];
const STOPPED: ShownState[] = ["failed", "cancelled", "draft", "closed"];

/** The state that a run is shown with while its conductor is alive. */
export function stateOf({ status, pullRequest }: NewRun): Exclude<ShownState, "interrupted"> {
  if (pullRequest && pullRequest.state !== "open") return pullRequest.state;
  return status.kind === "undecided" || status.kind === "given-up" ? "draft" : status.kind;
}

/** Whether a run has come to rest with neither an answer nor a pull request that can merge. */
export const hasStopped = (run: NewRun): boolean => STOPPED.includes(stateOf(run));

/** Works out all that is shown of a run's status. */
export function view(run: Viewed, viewpoint: Viewpoint): RunView {
  const { status } = run;
  const held = stackHoldOf(run);
  const state = isAbandoned(run, viewpoint.alive) ? "interrupted" : held ? "blocked" : stateOf(run);
  const isOvertaken = (state === "merged" || state === "closed") && status.kind !== "done";
  const cause = isOvertaken ? undefined : held ? "stack" : causeOf(run);
  const isConfigured = viewpoint.repos.includes(run.repo);
  const isReplaceable = run.wanted && !run.replaced && !run.retry && isConfigured;
  const shown: Shown = { state, cause, canRetry: isReplaceable && STOPPED.includes(state) };
  const hold = holdOf(run, shown, viewpoint);
  return {
    ...shown,
    headline: headlineOf(run, shown),
    reason: held ?? (!isOvertaken && "reason" in status ? status.reason : undefined),
    wait: waitOf(run, hold),
    advice: adviceFor(run, shown, viewpoint),
    attention: attentionOf(run, shown, { hold, isConfigured }),
    hasFailed: state === "failed" || (cause !== undefined && FAILURES.includes(cause)),
    step: isAdmitted(run) ? run.agenda.todo[0]?.kind : undefined,
    wakeAt: status.kind === "parked" ? status.wakeAt : undefined,
    stack: stackPlaceOf(run),
  };
}

/** A run's state and its reason, in one line of plain text. */
export function describe(run: NewRun, { headline, reason }: RunView): string {
  return [headline, reason ?? run.pullRequest?.url].filter(Boolean).join(": ");
}

/** Whether a live conductor has a run, or is about to take it. */
export function isAtWork({ state }: RunView): boolean {
  return state === "queued" || state === "running";
}

/** Whether passes must keep looking at a run: it has more to do, or it may yet need a person. */
export function isActive(run: NewRun): boolean {
  if (isUnfinished(run) || !run.settled || run.pullRequest?.state === "open") return true;
  if (run.actions?.some(({ outcome }) => outcome.state === "waiting")) return true;
  return run.wanted && hasStopped(run);
}

/** Why what is under a run keeps it from going on, if it does. */
export function stackHoldOf(run: NewRun): string | undefined {
  return isFinal(run) || isAdmitted(run) || run.retry ? undefined : run.stack?.held?.reason;
}

function isAbandoned({ status }: NewRun, alive: ReadonlySet<string>): boolean {
  if (status.kind === "running") return !alive.has(status.conductor);
  return status.kind === "queued" && alive.size === 0;
}

function causeOf({ status }: NewRun): Cause | undefined {
  if (status.kind === "undecided") return "undecided";
  if (status.kind === "given-up") return "attempts";
  if (status.kind === "done") return status.cause === "answered" ? status.cause : undefined;
  return "cause" in status ? status.cause : undefined;
}

function headlineOf({ work }: NewRun, { state, cause }: Shown): string {
  if (state === "closed") return "its pull request was closed";
  if (state === "ready") return `ready on ${work.branch}`;
  if (state === "draft") return `a draft on ${work.branch}`;
  if (cause === "cannot-do") return "blocked, since the agent cannot do it as written";
  return cause === "question" ? "blocked on a question" : state;
}

function wasThrownOut({ pullRequest, work }: NewRun): boolean {
  return pullRequest?.attempt?.kind === "thrown-out" && pullRequest.attempt.head === work.head;
}

function attentionOf(
  run: Viewed,
  { state, cause }: Shown,
  { hold, isConfigured }: { hold: HoldRecord | undefined; isConfigured: boolean },
): Attention {
  // No pass looks at a repository that has left the settings.
  if (!isConfigured) return isUnfinished(run) ? "needs-you" : "over";
  if (hold && holdNeedsPerson(hold)) return "needs-you";
  if (state === "blocked" || cause === "no-model") return "needs-you";
  if (isUnfinished(run)) return "working";
  if (run.replaced || run.retry) return "over";
  if (state === "ready") return wasThrownOut(run) ? "needs-you" : "ready";
  return state === "draft" || (state === "failed" && run.wanted) ? "needs-you" : "over";
}

/** What the last pass held a run for that waits only to be admitted. A pass from before its last change is no guide. */
function holdOf(run: Viewed, { state, cause }: Shown, { lastPass }: Viewpoint): HoldRecord | undefined {
  const awaitsAdmission = state === "interrupted" || run.retry || cause === "new" || cause === "follow-up";
  if (!awaitsAdmission || run.replaced || lastPass?.heldRuns?.[run.id]?.version !== run.version)
    return undefined;
  const name = nameOf(run);
  return lastPass?.holds.find((hold) => nameOf(hold) === name);
}

function waitOf({ retry, replaced, wanted }: Viewed, hold: HoldRecord | undefined): string | undefined {
  const held = hold && `It is held (${hold.reason}): ${hold.detail}`;
  if (!retry || replaced) return held;
  if (!wanted) return "A new run starts once its issue is queued again.";
  return `A new run has been asked for.${held ? ` ${held}` : ""}`;
}
