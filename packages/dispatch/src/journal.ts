import { setTimeout as sleep } from "node:timers/promises";
import { type Fact, jobOf, type Run, type RunEvent, type StepResult } from "@nightloom/runs";
import { StoreError } from "@nightloom/store";
import type { Span, Run as Trace } from "@nightloom/tracer";
import type { ApplyEvent } from "./apply-event.ts";
import { RunLost } from "./lease.ts";
import type { Output, Progress } from "./site.ts";

const STORE_PATIENCE_MS = 30_000;
const PASSING_FAULTS = ["locked", "full", "unavailable"];

/** Ends a step early, from any depth. */
export class StepEnded extends Error {
  readonly result: StepResult;

  constructor(result: StepResult) {
    super(result.kind);
    this.result = result;
  }
}

type Parts = { run: Run; apply: ApplyEvent; trace: Trace; report: Output["report"]; signal: AbortSignal };

/** The record of a run that this conductor has: its row, its trace, and the lines for whoever watches. */
export class Journal {
  /** The trace of the step under way. */
  span: Span;
  #run: Run;
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#run = parts.run;
    this.span = parts.trace;
  }

  /** The run as it was last stored. */
  get run(): Run {
    return this.#run;
  }

  /** Stores an event. Throws `RunLost` once the run is in other hands. */
  async record(event: RunEvent): Promise<void> {
    const saved = await this.#parts.apply(this.#run, event);
    if (!saved) throw new RunLost();
    this.#run = saved;
  }

  /** Stores what has been paid for, and would be paid for again: a store that is away is waited for. */
  async recordPaid(event: RunEvent): Promise<void> {
    const deadline = performance.now() + STORE_PATIENCE_MS;
    for (let tries = 0; ; tries++) {
      try {
        return await this.record(event);
      } catch (error) {
        const passes = error instanceof StoreError && PASSING_FAULTS.includes(error.fault);
        if (!passes || performance.now() > deadline || this.#parts.signal.aborted) throw error;
        if (tries === 0) this.say(error.message, "warning");
        await sleep(200);
      }
    }
  }

  /** Tells the person who watches, and the trace. */
  say(text: string, level: Progress["level"] = "step"): void {
    if (level === "detail") this.span.log(text);
    else if (level === "warning") this.span.degraded("run", text);
    else this.span.event("progress", { text });
    this.#parts.report({ ...jobOf(this.#run), level, text });
  }

  /** Puts a degradation on the run's record, once. */
  async warn(text: string): Promise<void> {
    if (this.#run.warnings.includes(text)) return;
    this.say(text, "warning");
    await this.record({ kind: "warned", text });
  }

  /** Keeps a value out of the trace. */
  addSecret(secret: string): void {
    this.#parts.trace.addSecret(secret);
  }
}

/** What a step can do with the journal: put facts on record, but not decide the run's status. */
export type StepJournal = Pick<Journal, "run" | "span" | "say" | "warn" | "addSecret"> & {
  record(fact: Fact): Promise<void>;
  recordPaid(fact: Fact): Promise<void>;
};
