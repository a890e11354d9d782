// Takes a run through its steps. A run that is new, woken or left by a crash goes through the same loop.
import { ForgeError } from "@nightloom/forge";
import { messageOf } from "@nightloom/format";
import { GitError } from "@nightloom/git";
import { type Run, roleOf, type Step, type StepResult } from "@nightloom/runs";
import { StoreError } from "@nightloom/store";
import type { Run as Trace } from "@nightloom/tracer";
import { RemoteError } from "@nightloom/worker";
import { type Journal, StepEnded } from "../journal.ts";
import { RunLost } from "../lease.ts";
import type { StepContext } from "../steps/context.ts";
import { performStep } from "../steps/registry.ts";
import { isTooLarge } from "../too-large.ts";

/** Does the next step and records its result, for as long as the run is running. */
export async function drive(context: StepContext, journal: Journal, trace: Trace): Promise<void> {
  while (journal.run.status.kind === "running") {
    const before = journal.run;
    const step = before.agenda.todo[0] ?? { kind: "deliver" };
    const span = trace.span(step.kind, { attempt: before.used.attempts + 1 });
    journal.span = span;
    let ending: ReturnType<typeof traced> = { status: "interrupted" };
    try {
      const result = await recordResult(journal, await resultOfStep(context, step));
      ending = traced(result, before, journal.run);
      if (ending.said) journal.say(ending.said);
    } finally {
      span.end(ending.status, { outcome: ending.outcome, head: journal.run.work.head });
      journal.span = trace;
    }
  }
}

/** In a fleet a result's commit is stored with it, and a failure there must not leave the run to repeat its step. */
async function recordResult(journal: Journal, result: StepResult): Promise<StepResult> {
  try {
    await journal.record(result);
    return result;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return recordResult(journal, resultOfError(error));
  }
}

async function resultOfStep(context: StepContext, step: Step): Promise<StepResult> {
  const { journal, workspace, signal } = context;
  workspace.beginStep();
  let result = await performWithRetry(context, step).catch(resultOfError);
  // What a stopped step reports is the stop's doing, and must cost the run nothing.
  if (signal.aborted) throw new RunLost();
  if (result.kind === "broken") result = (await workspace.machineFault()) ?? result;
  if (result.kind === "parked" && result.cause === "outage")
    result = (await awaitModel(context, step)) ?? result;
  if (result.kind === "again") journal.say(result.reason, "warning");
  await workspace.noteWarnings();
  return result;
}

/** A forge that timed out has often acted. Any step can be repeated, so one more try comes before a wait. */
function performWithRetry(context: StepContext, step: Step): Promise<StepResult> {
  return performStep(context, step).catch((error: unknown) => {
    const isHiccup = error instanceof ForgeError && error.kind === "unavailable" && !error.retryAt;
    if (!isHiccup || context.signal.aborted) throw error;
    context.journal.say(`${error.message}; trying once more`, "warning");
    return performStep(context, step);
  });
}

/** What an error in a step means for its run. */
export function resultOfError(error: unknown): StepResult {
  if (error instanceof StepEnded) return error.result;
  // With no store there is nowhere to write a result; the run is found interrupted, and goes on.
  if (error instanceof RunLost || error instanceof StoreError) throw error;
  const reason = messageOf(error);
  if (error instanceof RemoteError && error.kind === "unavailable")
    return { kind: "parked", cause: "outage", reason };
  if (error instanceof ForgeError && error.kind === "unavailable")
    return { kind: "parked", cause: "outage", reason, until: error.retryAt };
  if (error instanceof RemoteError && error.affectsAllRuns)
    return { kind: "blocked", cause: "refused", reason };
  // No wait makes it smaller.
  if (isTooLarge(error))
    return { kind: "blocked", cause: "too-large", reason: `The change is too large. ${reason}` };
  return { kind: "broken", reason };
}

/**
 * When an outage has left the step with no model, admission holds the run until there is one. So it needs no
 * wait of its own, and goes on as soon as a cooldown ends or a person mends a key.
 */
async function awaitModel({ journal, models }: StepContext, step: Step): Promise<StepResult | undefined> {
  const role = roleOf(step);
  if (!role) return undefined;
  const { task, used } = journal.run;
  const choice = (await models.view()).forStep({ kind: step.kind, role }, task, used.failures);
  if (choice.kind !== "wait") return undefined;
  const cause = choice.until === undefined ? "no-model" : "outage";
  return { kind: "parked", cause, reason: choice.reason, until: "admitted" };
}

type Traced = { status: "ok" | "failed" | "paused" | "interrupted"; outcome?: string; said?: string };

/** How a step's end is shown in the trace. */
function traced(result: StepResult, before: Run, after: Run): Traced {
  const outcome = result.kind;
  if (outcome === "rejected") return { status: "failed", outcome, said: result.reason };
  if (outcome === "stopped") return { status: "paused", outcome, said: result.reason };
  if (outcome === "reviewed" && after.used.attempts > before.used.attempts)
    return {
      status: "failed",
      outcome: "rejected",
      said: `The council sent it back: ${result.review.summary}`,
    };
  if (outcome === "broken" || outcome === "budget-spent") return { status: "failed", outcome };
  return { status: ["parked", "blocked", "again"].includes(outcome) ? "paused" : "ok", outcome };
}
