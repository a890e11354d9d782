// How a run is shown. The command line, the board, the status comment and notifications all use this.
import type { NewRun } from "./run.ts";
import { type StackPlace, stackPlaceOf } from "./stack.ts";
import { isAdmitted, isFinal, isUnfinished } from "./status.ts";

/** Every word that a run's state is shown with. */
export const SHOWN_STATES = [
  ...(["queued", "running", "interrupted", "parked", "blocked", "ready", "draft"] as const),
  ...(["merged", "closed", "done", "failed", "cancelled"] as const),
];

export type ShownState = (typeof SHOWN_STATES)[number];

/** What a run asks of a person: a decision, a merge, patience, or nothing more. */
export type Attention = "needs-you" | "ready" | "working" | "over";

/** Who looks at a run, and who is conducting then. */
export type Viewpoint = {
  /** The ids of the conductors that are alive. */
  alive: ReadonlySet<string>;
  /** With several repositories, a number alone does not name a run. */
  severalRepos: boolean;
  /** What a command needs at its end to find the same settings, such as ` --config other.yaml`. */
  flags?: string | undefined;
};

/** A run as people see it. */
export type RunView = {
  state: ShownState;
  cause: string | undefined;
  /** The state in a few words. */
  headline: string;
  reason: string | undefined;
  /** What a person can do, with commands in backticks that work as they are printed. */
  advice: string | undefined;
  attention: Attention;
  /** Its work has failed, as an exit code reports it. */
  hasFailed: boolean;
  /** The step that it is at, while it is admitted. */
  step: string | undefined;
  wakeAt: number | undefined;
  /** Its place, while it is stacked on another pull request. */
  stack: StackPlace | undefined;
};

const FAILURES = ["broken", "crashed", "refused", "too-large", "no-model", "attempts"];

type Viewed = NewRun & { replaced?: boolean };

/** The state that a run is shown with while its conductor is alive. */
export function stateOf({ status, pullRequest }: NewRun): Exclude<ShownState, "interrupted"> {
  if (pullRequest && pullRequest.state !== "open") return pullRequest.state;
  return status.kind === "undecided" || status.kind === "given-up" ? "draft" : status.kind;
}

/** Works out all that is shown of a run's status. */
export function view(run: Viewed, viewpoint: Viewpoint): RunView {
  const { status } = run;
  const held = stackHoldOf(run);
  const state = isAbandoned(run, viewpoint.alive) ? "interrupted" : held ? "blocked" : stateOf(run);
  const isOvertaken = (state === "merged" || state === "closed") && status.kind !== "done";
  const cause = isOvertaken ? undefined : held ? "stack" : causeOf(run);
  const shown: Shown = { state, cause };
  return {
    state,
    cause,
    headline: headlineOf(run, shown),
    reason: held ?? (!isOvertaken && "reason" in status ? status.reason : undefined),
    advice: adviceFor(run, shown, viewpoint),
    attention: attentionOf(run, shown),
    hasFailed: state === "failed" || FAILURES.includes(cause ?? ""),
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
  return run.wanted && ["failed", "cancelled", "closed"].includes(stateOf(run));
}

type Shown = Pick<RunView, "state" | "cause">;

/** Why what is under a run keeps it from going on, if it does. */
export function stackHoldOf(run: NewRun): string | undefined {
  return isFinal(run) || isAdmitted(run) || run.retry ? undefined : run.stack?.held?.reason;
}

function isAbandoned({ status }: NewRun, alive: ReadonlySet<string>): boolean {
  if (status.kind === "running") return !alive.has(status.conductor);
  return status.kind === "queued" && alive.size === 0;
}

function causeOf({ status }: NewRun): string | undefined {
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

function attentionOf(run: Viewed, { state, cause }: Shown): Attention {
  if (state === "blocked" || cause === "no-model") return "needs-you";
  if (isUnfinished(run)) return "working";
  if (run.replaced || run.retry) return "over";
  if (state === "ready") return wasThrownOut(run) ? "needs-you" : "ready";
  return state === "draft" || (state === "failed" && run.wanted) ? "needs-you" : "over";
}

function adviceFor(run: Viewed, { state, cause }: Shown, viewpoint: Viewpoint): string | undefined {
  const { id, repo, subject } = run;
  const name = subject.kind === "task" ? id : `${viewpoint.severalRepos ? `${repo}#` : ""}${subject.number}`;
  const command = (words: string): string => `\`conductor ${words}${viewpoint.flags ?? ""}\``;
  const unblock = command(`unblock ${name}`);

  if (state === "interrupted" && viewpoint.alive.size === 0)
    return `No conductor has it. ${command("run")} goes on with it.`;
  if (cause === "question") return `Answer in a comment, or with ${command(`unblock ${name} "ANSWER"`)}.`;
  if (cause === "cannot-do")
    return `Say how to go on in a comment, or with ${command(`unblock ${name} "ANSWER"`)}. To drop it, run ${command(`cancel ${name}`)}.`;
  if (cause === "too-large")
    return `Tell the agent what to leave out, in a comment or with ${command(`unblock ${name} "ANSWER"`)}. If you raise the limit, run ${unblock}.`;
  if (cause === "approval")
    return `Read it with ${command(`show ${name} --diff`)}. To push it as it is, comment \`approve\` or run ${unblock}; any other comment goes to the agent.`;
  if (cause === "no-model")
    return `Mend the key or the pool, as \`pool status${viewpoint.flags ?? ""}\` shows. It then goes on by itself.`;
  if (cause === "stack") {
    const anew = `${isUnfinished(run) ? `${command(`cancel ${name}`)}, then ` : ""}${command(`retry ${name}`)}`;
    return `It goes on once the pull requests under it are open or merged. To do it without them, take out any "Depends on:" and run ${anew}.`;
  }
  if (state === "blocked") return `Mend the cause, then run ${unblock}.`;

  const canRetry = run.wanted && !run.replaced && !run.retry;
  if (!canRetry || !["failed", "cancelled", "draft", "closed"].includes(state)) return undefined;
  return `${command(`show ${name}`)} names its kept work, and ${command(`retry ${name}`)} goes on from there.`;
}
