import type { Rules, RunEvent } from "./events.ts";
import type { NewRun } from "./run.ts";
import { afterFact } from "./transition/facts.ts";
import { orWorkBeforeTest } from "./transition/missing-test.ts";
import { afterOutsideEvent } from "./transition/outside-events.ts";
import { afterStep } from "./transition/step-results.ts";

/**
 * Gives the run after an event. It is the only code that changes a run. An event that does not fit the run's
 * status, such as a step's result after a cancellation, gives the same run back.
 */
export function transition<R extends NewRun>(run: R, event: RunEvent, rules: Rules): R {
  const changed = change(run, event, rules);
  if (!changed) return run;
  // The forge must be told of each new status.
  return { ...run, ...changed, ...(changed.status && { settled: false }) };
}

function change(run: NewRun, event: RunEvent, rules: Rules): Partial<NewRun> | undefined {
  switch (event.kind) {
    case "admitted":
    case "taken":
    case "cancelled":
    case "unblocked":
    case "settings-changed":
    case "follow-up":
    case "pull-request-ended":
      return afterOutsideEvent(run, event, rules);
    case "turn-started":
    case "turn-ended":
    case "committed":
    case "work-rescued":
    case "checked":
    case "candidate-built":
    case "candidates-compared":
    case "pushed":
    case "person-pushed":
    case "warned":
    case "handled":
    case "merge-noted":
    case "merge-tried":
    case "heard":
    case "wanted":
    case "retry-asked":
    case "settled":
      return afterFact(run, event);
    default:
      return run.status.kind === "running" ? orWorkBeforeTest(run, afterStep(run, event, rules)) : undefined;
  }
}
