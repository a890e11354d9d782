import type { NewRun, RunCause, Step } from "@nightloom/store";

/** A change to a run's row. */
export type Change = Partial<NewRun>;

/** How a step ended. `change` is what it adds to the record, whatever happens next. */
export type Outcome = { change?: Change } & (
  | { kind: "passed" }
  /** Other steps replace those that were left. */
  | { kind: "detour"; todo: Step[] }
  /** The step is done once more, at no cost to the run. */
  | { kind: "again"; reason: string }
  /** The work is not good enough. This uses an attempt. */
  | { kind: "rejected"; by: "agent" | "checks" | "review"; reason: string; feedback: string }
  /** The agent was stopped at work. This uses a continuation. */
  | { kind: "stopped"; reason: string }
  | { kind: "parked"; cause: RunCause; reason: string; until?: number | undefined }
  /** The installation is at fault, not the agent. */
  | { kind: "broken"; reason: string }
  | { kind: "blocked"; cause: RunCause; reason: string }
  | { kind: "ended"; state: "done" | "draft" | "failed"; cause?: RunCause; reason?: string | undefined }
);

/** Ends a step early, from any depth. */
export class Interruption extends Error {
  readonly outcome: Outcome;

  constructor(outcome: Outcome) {
    super(outcome.kind);
    this.outcome = outcome;
  }
}

/** The run has been cancelled or taken over, or the conductor is stopping: nothing more may be done for it. */
export class RunLost extends Error {}
