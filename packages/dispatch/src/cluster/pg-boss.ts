// Any number of conductors on one PostgreSQL. Runs and passes are jobs, and a lease is a job that is still held.
import { issueOf } from "@nightloom/runs";
import { type Job, type Queue, StoreError } from "@nightloom/store";
import { catchForgeError } from "../catch-forge-error.ts";
import { createLease } from "../lease.ts";
import { pause } from "../pause.ts";
import type { Conductor } from "../site.ts";
import type { Cluster, LoopHandle, PassLease, RunLease } from "./cluster.ts";
import { BEAT_MS, Membership } from "./membership.ts";
import { shelveReviews, shelvingSave, unshelve } from "./shelf.ts";

const CUT_OFF_MS = 45_000;

export class FleetCluster implements Cluster {
  readonly #conductor: Conductor;
  readonly #queue: Queue;
  readonly #member: Membership;
  readonly #leaving = new AbortController();
  #worker: LoopHandle | undefined;
  #beating: Promise<unknown> | undefined;
  #cutOff: NodeJS.Timeout | undefined;
  #joinedAt = 0;
  /** Whether a forge could not be read in the last pass that this conductor made. */
  #missedForge = false;

  constructor(conductor: Conductor, queue: Queue) {
    this.#conductor = conductor;
    this.#queue = queue;
    this.#member = new Membership(conductor, queue, () => this.#worker?.busy() ?? 0);
  }

  get conductor(): string {
    return this.#member.id;
  }

  get retiring(): boolean {
    return this.#member.retiring;
  }

  async join(worker: LoopHandle): Promise<void> {
    const { repos, store } = this.#conductor.site;
    // With a wrong token this machine would take runs from the others, only to break them. An outage passes.
    for (const { forge } of repos) {
      await catchForgeError(forge.listOpenPullRequests(), (error) => {
        if (error.badInput) throw error;
      });
    }
    this.#worker = worker;
    this.#joinedAt = await store.now();
    await this.#member.join();
    this.#beating = Promise.all([
      this.#repeat(worker, () => this.#heartbeat(worker)),
      this.#repeat(worker, () => this.#member.beat()),
    ]);
  }

  retire(): Promise<void> {
    return this.#member.retire();
  }

  async leave(): Promise<void> {
    this.#leaving.abort();
    await this.#beating;
    clearTimeout(this.#cutOff);
    await this.#member.leave().catch((error: unknown) => this.#worker?.warn(error));
    if (this.#member.fault) throw this.#member.fault;
  }

  requestPass(): Promise<void> {
    return this.#queue.requestPass();
  }

  async takePass(): Promise<PassLease | undefined> {
    const job = this.#member.seeksPasses ? await this.#queue.takePass() : undefined;
    return job && this.#passLease(job);
  }

  async takeRuns({ onlyTasks }: { onlyTasks: boolean }): Promise<RunLease[]> {
    const room = this.#member.workers - (this.#worker?.busy() ?? 0);
    const jobs = await this.#queue.takeRuns(room, { onlyUrgent: onlyTasks });
    return jobs.map((job) => this.#runLease(job));
  }

  async lastPass(): ReturnType<Cluster["lastPass"]> {
    const last = await this.#conductor.site.store.controls.get("fleetPass");
    if (!last || last.at < this.#joinedAt) return undefined;
    if (this.#missedForge || !last.problems.some(({ error }) => error)) return last;
    // That another machine could not read a forge does not mean that this one cannot.
    if (this.#member.seeksPasses) await this.#queue.requestPass();
    return undefined;
  }

  waitMs(): number {
    return Number.POSITIVE_INFINITY;
  }

  outlasts(error: unknown): boolean {
    return error instanceof StoreError;
  }

  #passLease(job: Job): PassLease {
    const { controls, roster } = this.#conductor.site.store;
    const member = this.#member;
    return {
      ...createLease(job.confirm, shelvingSave(this.#conductor)),
      readWorkload: async () => {
        const [queued, members] = await Promise.all([this.#queue.queuedRuns(), roster.live()]);
        // After an outage or a freeze, this conductor's own entry may have lapsed.
        const all = [member, ...members.filter(({ id }) => id !== member.id)];
        return { atWork: new Set(queued), fleetWorkers: all.reduce((sum, { workers }) => sum + workers, 0) };
      },
      async enqueue(write) {
        await job.write(async (runs, enqueue) => {
          const run = await write(runs);
          // A person waits for a task.
          if (run) await enqueue(run.id, { urgent: issueOf(run) === undefined });
        });
      },
      finish: async (summary, nextInMs) => {
        try {
          this.#missedForge = summary?.problems.some(({ error }) => error) ?? false;
          // A machine that cannot make a pass, or read a forge, lets the others try.
          const by = summary && !this.#missedForge ? member.id : undefined;
          const none = { at: 0, idle: false, problems: [] };
          if (await job.confirm())
            await controls.update("fleetPass", (last) => ({ ...(summary ?? last ?? none), by }));
        } finally {
          const isQueued = await this.#queue.schedulePass(nextInMs).then(
            () => true,
            () => false,
          );
          await job.release(isQueued ? "finished" : "again");
        }
      },
    };
  }

  #runLease(job: Job & { runId: string }): RunLease {
    const shelved = new Map<string, number>();
    return {
      ...createLease(job.confirm, shelvingSave(this.#conductor, shelved)),
      runId: job.runId,
      lost: job.lost,
      take: (run, next) => job.write((runs) => runs.save(run, next)),
      restore: (repo, run) => unshelve(this.#conductor, repo, run),
      share: (run) => shelveReviews(this.#conductor.site, run, shelved),
      release: job.release,
    };
  }

  /** An agent on its own plan spends without the gateway, so a conductor that stays cut off stops its agents. */
  async #heartbeat(worker: LoopHandle): Promise<void> {
    // Only a heartbeat that gets through ends the count: a pooler or a read-only server refuses each at once.
    this.#cutOff ??= setTimeout(() => {
      worker.warn(
        `No heartbeat has reached the database for ${CUT_OFF_MS / 1000} seconds, so this machine's agents are stopped, with their work kept.`,
      );
      worker.stopAll();
    }, CUT_OFF_MS);
    await this.#queue.heartbeat();
    clearTimeout(this.#cutOff);
    this.#cutOff = undefined;
  }

  async #repeat(worker: LoopHandle, task: () => Promise<void>): Promise<void> {
    const { signal } = this.#leaving;
    for (await pause(BEAT_MS, signal); !signal.aborted; await pause(BEAT_MS, signal))
      await task().catch(worker.warn);
  }
}
