// Who makes a pass, and who takes a run. The loop knows no more of working alone or in a fleet than this.
import type { Fact, Run } from "@nightloom/runs";
import type { RunStore } from "@nightloom/store";
import type { Lease } from "../lease.ts";
import type { Repo } from "../site.ts";

/** The runs that a conductor has or is about to take, and in a fleet the workers of machines with disk to spare. */
export type Workload = { atWork: ReadonlySet<string>; fleetWorkers?: number | undefined };

/** Something that went wrong in a pass. `error` is set when a whole forge could not be read. */
export type Problem = { message: string; error?: { badInput: boolean } | undefined };

/** What a pass found. `idle`: nothing is running, and nothing can start now or after a short wait. */
export type PassSummary = { at: number; idle: boolean; problems: Problem[] };

/** The right to make the next pass. */
export type PassLease = Lease & {
  /** Who is at work, read before the pass looks at anything else. */
  readWorkload(): Promise<Workload>;
  /** Has `write` store a run as admitted, and hands it to a conductor if it did. */
  enqueue(write: (runs: RunStore) => Promise<Run | undefined>): Promise<void>;
  /** Ends the pass and schedules the next. A pass that threw has no summary. */
  finish(summary: PassSummary | undefined, nextInMs: number): Promise<void>;
};

/** The right to work on one run. */
export type RunLease = Lease & {
  runId: string;
  /** Aborts once the run is known to have been taken away. */
  lost: AbortSignal;
  /** Stores the row with which this conductor takes the run. */
  take: Lease["save"];
  /** Brings to this machine all that the run's next steps read. Gives what its row must learn first. */
  restore(repo: Repo, run: Run): Promise<Fact | undefined>;
  /** Lets other machines have what the step under way has paid for. */
  share(run: Run): Promise<void>;
  /** With `again`, the run is unfinished and is to be taken once more. */
  release(outcome: "finished" | "again"): Promise<void>;
};

/** What a cluster may ask of the loop. */
export type LoopHandle = {
  /** How many runs it has. */
  busy(): number;
  /** Stops every agent, with its work kept. */
  stopAll(): void;
  /** Tells of a fault that is tried again. */
  warn(error: unknown): void;
};

export type Cluster = {
  /** This conductor's id, as `view` knows it. */
  readonly conductor: string;
  /** It finishes its runs, and takes no more runs or passes. */
  readonly retiring: boolean;
  join(worker: LoopHandle): Promise<void>;
  retire(): Promise<void>;
  /** Throws if it had to retire for a fault. */
  leave(): Promise<void>;
  /** Asks for a pass as soon as may be. */
  requestPass(): Promise<void>;
  /** The pass that is due, if it is this conductor's to make. */
  takePass(): Promise<PassLease | undefined>;
  /** Admitted runs, as many as this conductor has room for. */
  takeRuns(options: { onlyTasks: boolean }): Promise<RunLease[]>;
  /** The newest pass since this conductor joined, whoever made it. */
  lastPass(): Promise<PassSummary | undefined>;
  /** How long until there may be something to take. */
  waitMs(): number;
  /** Whether a drain goes on after a pass has thrown this. */
  outlasts(error: unknown): boolean;
};
