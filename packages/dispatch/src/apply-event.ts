import { type Run, type RunEvent, transition } from "@nightloom/runs";
import type { Lease } from "./lease.ts";
import type { Site } from "./site.ts";

/** Stores what an event makes of a run. Gives nothing when someone else has changed the run since it was read. */
export type ApplyEvent = (run: Run, event: RunEvent) => Promise<Run | undefined>;

/** Applies events through `save`. One that changes nothing writes nothing. */
export function eventApplier(
  site: Pick<Site, "limits" | "clock">,
  { save }: Pick<Lease, "save">,
): ApplyEvent {
  return async (run, event) => {
    const next = transition(run, event, { limits: site.limits, now: site.clock() });
    return next === run ? run : save(run, next);
  };
}
