// What `view` is given, and what it gives.
import type { HeldRuns, HoldRecord } from "./holds.ts";
import type { NewRun, Run } from "./run.ts";
import type { StackPlace } from "./stack.ts";
import type { Status } from "./status.ts";

/** Every word that a run's state is shown with. */
export const SHOWN_STATES = [
  ...(["queued", "running", "interrupted", "parked", "blocked", "ready", "draft"] as const),
  ...(["merged", "closed", "done", "failed", "cancelled"] as const),
];

export type ShownState = (typeof SHOWN_STATES)[number];

export type Cause = Extract<Status, { cause: string }>["cause"] | "undecided" | "stack";

/** What a run asks of a person: a decision, a merge, patience, or nothing more. */
export type Attention = "needs-you" | "ready" | "working" | "over";

export type Viewed = NewRun & Partial<Pick<Run, "replaced" | "version">>;

/** Who looks at a run, and who is conducting then. */
export type Viewpoint = {
  /** The ids of the conductors that are alive. */
  alive: ReadonlySet<string>;
  /** The names of the repositories in the settings. */
  repos: readonly string[];
  /** What the last pass did not start. */
  lastPass?: { holds: readonly HoldRecord[]; heldRuns?: HeldRuns } | undefined;
  /** What a command needs at its end to find the same settings, such as ` --config other.yaml`. */
  flags?: string | undefined;
};

/** A run as people see it. */
export type RunView = {
  state: ShownState;
  cause: Cause | undefined;
  /** The state in a few words. */
  headline: string;
  reason: string | undefined;
  /** Why it has not gone on, or started again, though nothing more is asked of it. */
  wait: string | undefined;
  /** What a person can do, with commands in backticks that work as they are printed. */
  advice: string | undefined;
  attention: Attention;
  /** Its work has failed, as an exit code reports it. */
  hasFailed: boolean;
  /** It has stopped short of a merge, and a retry would start a new run. */
  canRetry: boolean;
  /** The step that it is at, while it is admitted. */
  step: string | undefined;
  wakeAt: number | undefined;
  /** Its place, while it is stacked on another pull request. */
  stack: StackPlace | undefined;
};

/** The parts of a view from which the others follow. */
export type Shown = Pick<RunView, "state" | "cause" | "canRetry">;
