// A run's whole state machine: what a step's outcome does to its row.
import type { Run, RunCause, RunState } from "@nightloom/store";
import { mender, stepsToMend, thenJudged } from "../chains/sequence.ts";
import type { Limits } from "../site.ts";
import type { Change, Outcome } from "./outcome.ts";

const MINUTE = 60_000;
/** An outage may end before its stated reset, as when a person mends a key; admission decides from then on. */
const LONGEST_OUTAGE_WAIT = 5 * MINUTE;
const MOST_BREAKS = 3;

type Bounds = Pick<Limits, "attempts" | "continuations">;

/** Moves a run to another state, which the forge must then be told of. */
export function enter(state: RunState, cause?: RunCause, reason?: string, wakeAt?: number): Change {
  return { state, cause, reason, wakeAt, settled: false };
}

export function advance(before: Run, outcome: Outcome, limits: Bounds, now: number): Change {
  const run = { ...before, ...outcome.change };
  return { ...outcome.change, ...next(run, outcome, limits, now) };
}

function next(run: Run, outcome: Outcome, limits: Bounds, now: number): Change {
  switch (outcome.kind) {
    case "passed":
      return { todo: run.todo.slice(1), turn: undefined, used: { ...run.used, breaks: 0 } };
    case "again":
      return {};
    case "detour":
      return { todo: outcome.todo, turn: undefined };
    case "rejected":
      return afterRejection(run, outcome, limits);
    case "stopped":
      return run.used.continuations < limits.continuations
        ? { used: { ...run.used, continuations: run.used.continuations + 1 }, turn: {} }
        : enter("failed", "continuations", `${outcome.reason} No continuation is left.`);
    case "parked": {
      const until = outcome.until ?? now + MINUTE;
      const wakeAt = outcome.cause === "outage" ? Math.min(until, now + LONGEST_OUTAGE_WAIT) : until;
      return enter("parked", outcome.cause, outcome.reason, wakeAt);
    }
    case "broken": {
      const breaks = run.used.breaks + 1;
      const state = breaks < MOST_BREAKS ? "parked" : "blocked";
      const wakeAt = state === "parked" ? now + breaks * 5 * MINUTE : undefined;
      return { ...enter(state, "broken", outcome.reason, wakeAt), used: { ...run.used, breaks } };
    }
    case "blocked":
      return { ...enter("blocked", outcome.cause, outcome.reason), turn: run.turn && {} };
    case "ended": {
      const attempts = outcome.state === "done" ? judgeAttempt(run, true) : run.attempts;
      return {
        ...enter(outcome.state, outcome.cause, outcome.reason),
        attempts,
        todo: [],
        turn: undefined,
        // A retry must still hear what a failed follow-up was for.
        errand: outcome.state === "failed" ? run.errand : undefined,
      };
    }
  }
}

function judgeAttempt({ attempts }: Run, solved: boolean): Run["attempts"] {
  return attempts.map((attempt) => ({ solved, ...attempt }));
}

function afterRejection(
  run: Run,
  { by, reason, feedback }: Outcome & { kind: "rejected" },
  limits: Bounds,
): Change {
  const [step] = run.todo;
  const { steps } = run.task.chain;
  const at = step && "at" in step ? step.at : steps.length;
  const mending = run.errand ? thenJudged(steps, mender(steps)) : stepsToMend(steps, at);
  const retry = { feedback, turn: undefined, todo: by === "agent" ? run.todo : mending };
  // A chain that starts with its checks has not tried anything yet.
  if (by === "checks" && run.attempts.length === 0 && run.files.length === 0) return retry;

  const used = {
    ...run.used,
    attempts: run.used.attempts + 1,
    failures: run.used.failures + Number(by !== "agent"),
  };
  const counted = { used, attempts: judgeAttempt(run, false), turn: undefined };
  if (used.attempts < limits.attempts) return { ...counted, ...retry };
  // Work that passed its checks and was reviewed is worth a person's look, as a draft.
  const review = run.reviews.at(-1);
  const sentBack = review?.verdict === "fix" || review?.verdict === "rethink";
  if (sentBack && review.head === run.head) return { ...counted, todo: [{ kind: "deliver" }] };
  return { ...counted, ...enter("failed", "attempts", `${reason} No attempt is left.`), feedback };
}
