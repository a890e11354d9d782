// The one main loop: it takes runs and passes from its cluster for as long as its mode says.
import { messageOf } from "@nightloom/format";
import type { Cluster, PassLease, Problem, RunLease } from "./cluster/cluster.ts";
import { Execution } from "./execute/execute-run.ts";
import { pruneEndedRuns } from "./execute/prune.ts";
import { sweepCopies } from "./execute/sweep.ts";
import { RunLost } from "./lease.ts";
import { guardConductor, guardLease } from "./outgoing.ts";
import { announcer } from "./pass/announce.ts";
import { runPass } from "./pass/run-pass.ts";
import { pause } from "./pause.ts";
import type { Conductor } from "./site.ts";

export type ConductOptions = {
  /** `once`: one pass and its runs. `drain`: until nothing more can start. `daemon`: until the signal. */
  mode: "once" | "drain" | "daemon";
  /** Stops every agent. Their runs go on at the next start. */
  signal: AbortSignal;
  /** Starts no run but this one. */
  only?: string | undefined;
  /** Hears which runs this conductor has, whenever that changes. */
  onRuns?(runIds: string[]): void;
};

/** The ids of the runs that were worked on, and the last pass's problems. A daemon keeps no list of runs. */
export type Conducted = { worked: string[]; problems: Problem[] };

const TICK_MS = 500;
const SWEEP_MS = 5 * 60_000;
const REMIND_MS = 10 * 60_000;
/** A pass that threw may have met only a moment without the database. */
const RETRY_PASS_MS = 5000;
const SHARE_PATIENCE_MS = 5000;
const MOST_SETBACKS = 5;

/** Conducts until the mode or the signal ends it, or the conductor is retired. */
export function conduct(conductor: Conductor, cluster: Cluster, options: ConductOptions): Promise<Conducted> {
  return new Loop(guardConductor(conductor), cluster, options).run();
}

class Loop {
  readonly #conductor: Conductor;
  readonly #cluster: Cluster;
  readonly #options: ConductOptions;
  readonly #announce: ReturnType<typeof announcer>;
  readonly #executions = new Map<Execution, Promise<void>>();
  readonly #worked = new Set<string>();
  readonly #setbacks = new Map<string, number>();
  readonly #warnedAt = new Map<string, number>();
  #problems: Problem[] = [];
  #passing: Promise<void> | undefined;
  #sharing: Promise<void> | undefined;
  #pruning = Promise.resolve();
  #failure: unknown;
  #actions: number | undefined;
  #wake = new AbortController();
  #sharedAt = performance.now();
  #sweptAt = Number.NEGATIVE_INFINITY;

  constructor(conductor: Conductor, cluster: Cluster, options: ConductOptions) {
    this.#conductor = conductor;
    this.#cluster = cluster;
    this.#options = options;
    this.#announce = announcer(conductor.output);
  }

  async run(): Promise<Conducted> {
    const [cluster, { signal }] = [this.#cluster, this.#options];
    await cluster.join({ busy: () => this.#executions.size, stopAll: this.#stopAll, warn: this.#warn });
    await cluster.requestPass();

    signal.addEventListener("abort", this.#stopAll);
    while (!signal.aborted) {
      this.#wake = new AbortController();
      if (await this.#tick().catch(this.#warn)) break;
      const waitMs = this.#passing ? TICK_MS : Math.max(0, Math.min(TICK_MS, cluster.waitMs()));
      await pause(waitMs, AbortSignal.any([signal, this.#wake.signal]));
    }
    this.#stopAll();
    signal.removeEventListener("abort", this.#stopAll);
    await Promise.all([this.#passing, this.#sharing, this.#pruning, ...this.#executions.values()]);

    await cluster.leave();
    if (this.#failure) throw this.#failure;
    return { worked: [...this.#worked], problems: this.#problems };
  }

  /** Takes what there is to take. Says whether the loop is over. */
  async #tick(): Promise<boolean> {
    const [cluster, { mode, only }] = [this.#cluster, this.#options];
    await this.#stopCancelled();
    await this.#passAfterActions();
    await this.#sweepIfDue();

    const last = mode === "daemon" ? undefined : await cluster.lastPass();
    this.#problems = last?.problems ?? this.#problems;
    for (const lease of await cluster.takeRuns({ onlyTasks: only !== undefined }))
      this.#startRun(guardLease(this.#conductor, lease));
    if (!cluster.retiring && (this.#failure || (last && mode === "once"))) await cluster.retire();

    const isFree = this.#executions.size === 0 && !this.#passing;
    if (isFree && (cluster.retiring || last?.idle)) return true;
    const lease = this.#passing ? undefined : await cluster.takePass();
    if (lease) this.#startPass(guardLease(this.#conductor, lease));
    else if (performance.now() - this.#sharedAt > this.#pollMs) void this.#share();
    return false;
  }

  get #pollMs(): number {
    return this.#conductor.site.limits.pollSeconds * 1000;
  }

  /** `conductor cancel`, or a pass, takes a run away by writing to its row. */
  async #stopCancelled(): Promise<void> {
    const held = [...this.#executions.keys()].flatMap((execution) =>
      execution.taken ? { execution, run: execution.taken } : [],
    );
    const epochs = await this.#conductor.site.store.runs.epochs(held.map(({ run }) => run.id));
    for (const { execution, run } of held) if (epochs.get(run.id) !== run.epoch) execution.stop();
  }

  /** A person who has just acted should not wait for the next poll. */
  async #passAfterActions(): Promise<void> {
    const actions = await this.#conductor.site.store.controls.get("actions");
    if (actions !== (this.#actions ?? actions)) await this.#cluster.requestPass();
    this.#actions = actions;
  }

  async #sweepIfDue(): Promise<void> {
    if (performance.now() - this.#sweptAt < SWEEP_MS) return;
    this.#sweptAt = performance.now();
    await sweepCopies(this.#conductor, (id) => this.#executionsOf(id).length > 0);
    // Not awaited, since git may take minutes to pack what is left.
    const prune = () => pruneEndedRuns(this.#conductor, this.#options.signal);
    this.#pruning = this.#pruning.then(prune).catch(this.#warn);
  }

  #executionsOf(runId: string): Execution[] {
    return [...this.#executions.keys()].filter(({ lease }) => lease.runId === runId);
  }

  #startRun(lease: RunLease): void {
    // This conductor may have been frozen, and be handed again a run that it has not let go of yet.
    const earlier = this.#executionsOf(lease.runId);
    for (const execution of earlier) execution.stop();

    const execution = new Execution(this.#conductor, this.#cluster.conductor, lease);
    const finished = Promise.all(earlier.map((each) => this.#executions.get(each)))
      .then(() => execution.work())
      .catch(this.#warn)
      .then(async (isOver) => {
        if (this.#options.mode !== "daemon") this.#noteWorked(execution, isOver === true);
        await this.#cluster.requestPass().catch(this.#warn);
        this.#executions.delete(execution);
        this.#tellRuns();
        this.#wake.abort();
      });
    this.#executions.set(execution, finished);
    this.#tellRuns();
  }

  #tellRuns(): void {
    try {
      this.#options.onRuns?.([...this.#executions.keys()].map(({ lease }) => lease.runId));
    } catch (error) {
      this.#warn(error);
    }
  }

  #noteWorked({ lease: { runId }, taken }: Execution, isOver: boolean): void {
    if (taken) this.#worked.add(runId);
    if (isOver) return;
    // A run that this machine can never get anywhere with would keep a drain going for ever.
    const count = (this.#setbacks.get(runId) ?? 0) + 1;
    this.#setbacks.set(runId, count);
    if (count >= MOST_SETBACKS)
      this.#failure ??= new Error(
        `${runId} was interrupted ${count} times on this machine, and is left to the others or the next start. The warnings above say why.`,
      );
  }

  #startPass(lease: PassLease): void {
    this.#passing = this.#pass(lease)
      .catch(this.#warn)
      .finally(() => {
        this.#passing = undefined;
        this.#wake.abort();
      });
  }

  async #pass(lease: PassLease): Promise<void> {
    const { mode, only, signal } = this.#options;
    const admits = (runId: string | undefined): boolean =>
      !signal.aborted && (only === undefined || runId === only);
    // One slow working copy must not hold up the others' work.
    const enough = new AbortController();
    await Promise.race([this.#share(), pause(SHARE_PATIENCE_MS, enough.signal)]);
    enough.abort();
    const result = await runPass(this.#conductor, lease, admits).catch((error: unknown) => {
      if (mode === "daemon" || this.#cluster.outlasts(error))
        this.#announce({ held: [], problems: [{ message: messageOf(error) }] });
      else this.#failure = error;
    });
    if (!result) return lease.finish(undefined, Math.min(this.#pollMs, RETRY_PASS_MS));
    this.#announce({ held: result.held, problems: result.summary.problems });
    await lease.finish(result.summary, result.nextInMs);
  }

  /** Lets the next pass, on whichever machine, see what the agents here have touched. */
  #share(): Promise<void> {
    this.#sharedAt = performance.now();
    const shares = () => [...this.#executions.keys()].map((execution) => execution.share().catch(this.#warn));
    this.#sharing ??= Promise.all(shares()).then(() => {
      this.#sharing = undefined;
    });
    return this.#sharing;
  }

  readonly #stopAll = (): void => {
    for (const execution of this.#executions.keys()) execution.stop();
  };

  /** What fails here is tried again, by this conductor or another, so it is told seldom and stops nothing. */
  readonly #warn = (error: unknown): undefined => {
    const text = messageOf(error);
    const now = performance.now();
    for (const [told, at] of this.#warnedAt) if (now - at > REMIND_MS) this.#warnedAt.delete(told);
    if (error instanceof RunLost || this.#warnedAt.has(text)) return;
    this.#warnedAt.set(text, now);
    this.#conductor.output.report({ level: "warning", text });
  };
}
