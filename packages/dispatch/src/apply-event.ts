import { type Run, type RunEvent, transition } from "@nightloom/runs";
import type { Lease } from "./lease.ts";
import type { Site } from "./site.ts";

/** Stores what events make of a run. Gives nothing when someone else has changed the run since it was read. */
export type ApplyEvent = (run: Run, ...events: RunEvent[]) => Promise<Run | undefined>;

/** Applies events through `save`. If they change nothing, nothing is written. */
export function eventApplier(
  site: Pick<Site, "limits" | "clock">,
  { save }: Pick<Lease, "save">,
): ApplyEvent {
  return async (run, ...events) => {
    const rules = { limits: site.limits, now: site.clock() };
    const next = events.reduce((each, event) => transition(each, event, rules), run);
    return next === run ? run : save(run, next);
  };
}
