import type { ActionOutcome, RunEvent } from "@nightloom/runs";

/** What came of carrying an action out, and what that does to its run. */
export type Carried = { outcome: ActionOutcome; events: RunEvent[] };

export const done = (detail: string, ...events: RunEvent[]): Carried => ({
  outcome: { state: "done", detail },
  events,
});

export const refused = (detail: string, ...events: RunEvent[]): Carried => ({
  outcome: { state: "refused", detail },
  events,
});
