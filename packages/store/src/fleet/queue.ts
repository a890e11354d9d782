// A fleet's queue, on pg-boss. Runs and passes are jobs; whoever holds a job may act, and nobody else.
import { sql } from "kysely";
import { type Job as BossJob, fromKysely, PgBoss } from "pg-boss";
import type { Connection, Database, Migration } from "../core/database.ts";
import { pendingMigrations } from "../core/migrate.ts";
import { type RunStore, runs } from "../runs/index.ts";
import type { RunTables } from "../runs/tables.ts";

/** `urgent`: a person waits for the run, so it is taken first. */
type Enqueue = (runId: string, options?: { urgent: boolean }) => Promise<unknown>;

/** A job in this conductor's hands. */
export type Job = {
  /** Aborts once the job is known to have been taken away. */
  lost: AbortSignal;
  /** Whether it is still held. If so, nobody can take it for another `takeoverSeconds`. */
  confirm(): Promise<boolean>;
  /** Changes runs, and queues them, in one transaction that holds the job. Gives nothing if it is lost. */
  write<T>(work: (runs: RunStore, enqueue: Enqueue) => Promise<T>): Promise<T | undefined>;
  /** Ends the job, or has it tried again by any conductor. If this fails, the job lapses and is tried again. */
  release(outcome: "finished" | "again"): Promise<void>;
};

export type Queue = {
  takeRuns(most: number, options?: { onlyUrgent: boolean }): Promise<(Job & { runId: string })[]>;
  /** The runs that wait in the queue or are held. */
  queuedRuns(): Promise<string[]>;
  /** The pass that is due, unless one is under way. */
  takePass(): Promise<Job | undefined>;
  /** Queues a pass, or brings the queued one forward. */
  requestPass(): Promise<void>;
  /** Queues a pass for later, unless one is queued. */
  schedulePass(inMs: number): Promise<void>;
  /** Renews every job of this conductor. */
  heartbeat(): Promise<void>;
  /** Frees the jobs whose heartbeats have stopped. */
  reclaim(): Promise<void>;
  /** Has one of the conductors that ask for it do `work`: now, and then each minute. */
  everyMinute(name: string, work: () => Promise<void>): Promise<void>;
  /** Throws a StoreError once a newer conductor has changed the schema. */
  checkSchema(): Promise<void>;
  close(): Promise<void>;
};

export type QueueOptions = {
  /** How long a job outlasts its last heartbeat: 10 at least. */
  takeoverSeconds: number;
  /** Hears of faults in pg-boss's own background work, which it tries again. */
  onError(error: Error): void;
};

const RUNS = "nightloom-runs";
const PASSES = "nightloom-passes";
/** The most that pg-boss allows. It is heartbeats that end a job. */
const LONGEST_JOB_SECONDS = 14 * 86_400;

export async function openQueue(
  db: Connection,
  migrations: Migration[],
  options: QueueOptions,
): Promise<Queue> {
  const boss = await startBoss(db, options);
  // A run that uses up its retries has no job, and the next pass queues it anew.
  const job = {
    heartbeatSeconds: options.takeoverSeconds,
    expireInSeconds: LONGEST_JOB_SECONDS,
    retryLimit: 20,
    retryDelay: 1,
  };
  const pass = { ...job, singletonKey: "pass", retryLimit: 1_000_000 };
  const held = new Map<BossJob<unknown>, AbortController>();

  async function touch(
    name: string,
    jobs: BossJob<unknown>[],
    on: Parameters<PgBoss["touch"]>[2] = {},
  ): Promise<boolean> {
    if (jobs.length === 0) return true;
    const { settled = [] } = await boss.touch(name, jobs, on);
    const lost = jobs.filter(({ id }) => !settled.includes(id));
    for (const each of lost) held.get(each)?.abort();
    return lost.length === 0;
  }

  function holding(taken: BossJob<unknown>): Job {
    const losing = new AbortController();
    held.set(taken, losing);
    return {
      lost: losing.signal,
      confirm: () => touch(taken.name, [taken]),
      write: (work) =>
        db.transaction(`job:${taken.id}:${taken.retryCount}`, async (tx, now) => {
          const within = { db: fromKysely(tx) };
          if (!(await touch(taken.name, [taken], within))) return undefined;
          const joined: Database<unknown> = {
            ...db,
            query: tx,
            transaction: (_lock, inner) => inner(tx, now),
          };
          return work(runs.open(joined as Database<RunTables>), (runId, { urgent } = { urgent: false }) =>
            boss.send(RUNS, { runId }, { ...job, ...within, singletonKey: runId, priority: Number(urgent) }),
          );
        }),
      async release(outcome) {
        held.delete(taken);
        await (outcome === "finished" ? boss.deleteJob(taken.name, taken) : boss.fail(taken.name, taken));
      },
    };
  }

  return {
    async takeRuns(most, { onlyUrgent } = { onlyUrgent: false }) {
      const wanted = { batchSize: most, minPriority: Number(onlyUrgent) };
      const jobs = most > 0 ? await boss.fetch<{ runId: string }>(RUNS, wanted) : [];
      return jobs.map((taken) => ({ ...holding(taken), runId: taken.data.runId }));
    },
    async queuedRuns() {
      const jobs = await boss.findJobs<{ runId: string }>(RUNS, { limit: 100_000 });
      return jobs.filter(({ state }) => state !== "failed").map(({ data }) => data.runId);
    },
    takePass: async () => (await boss.fetch(PASSES)).map(holding)[0],
    requestPass: async () => void (await boss.upsert(PASSES, {}, { ...pass, startAfter: "0 seconds" })),
    schedulePass: async (inMs) => void (await boss.send(PASSES, {}, { ...pass, startAfter: inMs / 1000 })),
    async heartbeat() {
      for (const [name, jobs] of Map.groupBy(held.keys(), ({ name }) => name)) await touch(name, jobs);
    },
    reclaim: () => boss.supervise(),
    async everyMinute(name, work) {
      await boss.createQueue(name, {
        policy: "exclusive",
        retryLimit: 0,
        expireInSeconds: 3600,
        deleteAfterSeconds: 3600,
        heartbeatSeconds: 60,
      });
      await boss.schedule(name, "* * * * *");
      await boss.send(name);
      await boss.work(name, { pollingIntervalSeconds: 10 }, work);
    },
    checkSchema: async () => void (await pendingMigrations(db, migrations)),
    close: () => boss.stop({ graceful: false }),
  };
}

async function startBoss({ executeSql, query }: Connection, { onError }: QueueOptions): Promise<PgBoss> {
  if (!executeSql) throw new Error("a fleet's queue needs PostgreSQL");
  // Beside the store's tables, so that the rights which the store has checked are enough.
  const { rows } = await sql<{ schema: string }>`select current_schema() as schema`.execute(query);
  const boss = new PgBoss({
    db: { executeSql },
    schema: rows[0]?.schema,
    createSchema: false,
    supervise: false,
    monitorIntervalSeconds: 1,
    flowIntervalSeconds: 3600,
    registerInstance: false,
    openTelemetry: { enabled: false },
  });
  await boss.on("error", onError).start();
  await boss.createQueue(RUNS, { policy: "exclusive" });
  await boss.createQueue(PASSES, { policy: "stately" });
  return boss;
}
