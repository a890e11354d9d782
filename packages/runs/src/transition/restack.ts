import type { Restacked } from "../events.ts";
import type { NewRun } from "../run.ts";
import type { Stack } from "../stack.ts";
import { isDelivered, isFinal } from "../status.ts";
import { DELIVER, type Step, thenJudged } from "../steps.ts";

const linksOf = (stack: Stack | undefined): string | undefined => stack?.below.map(({ url }) => url).join();

/** What a change under a run does to it. One that rests is woken to move, or to name its new place. */
export function afterRestack(run: NewRun, event: Restacked): Partial<NewRun> {
  const { stack, onto, pull } = event;
  const { work, agenda, task } = run;
  const isLost = pull === "lost" && !isFinal(run);
  const kept = run.pullRequest && { ...run.pullRequest, ...(pull !== "lost" && pull) };
  const change: Partial<NewRun> = {
    stack,
    settled: false,
    pullRequest: isLost ? undefined : kept,
    isRetry: run.isRetry || isLost,
    work: {
      ...work,
      base: work.base && { ...work.base, ref: onto?.ref ?? work.base.ref },
      pushed: event.branchDeleted ? undefined : work.pushed,
    },
  };

  const isBehind = onto && onto.commit !== work.base?.commit;
  const todo: Step[] = isBehind
    ? thenJudged(task.chain.steps, { kind: "merge", commit: onto.commit, of: "base" })
    : [DELIVER];
  const [next] = agenda.todo;
  // A move onto the lower branch that has not begun would be of no use, and its commit may be gone.
  const isMoving = onto && next && "of" in next && next.of === "base" && !agenda.turn && agenda.followUp;
  if ((next?.kind === "deliver" || (isMoving && isBehind)) && !isFinal(run))
    return { ...change, agenda: { ...agenda, todo } };

  const hasNewPlace = !stack?.held && linksOf(stack) !== linksOf(run.stack);
  const isWoken = isDelivered(run) && !run.retry && (isLost || hasNewPlace);
  if (!isWoken) return change;
  const reason = onto ? `It moves onto ${onto.ref}.` : "Its place in its stack has changed.";
  return {
    ...change,
    status: { kind: "parked", cause: "follow-up", reason },
    agenda: { ...agenda, followUp: { kind: "update", request: reason }, todo },
    used: { ...run.used, attempts: 0, failures: 0, continuations: 0 },
  };
}
