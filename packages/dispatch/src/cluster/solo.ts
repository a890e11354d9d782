import { setTimeout as sleep } from "node:timers/promises";
import type { RunStore } from "@nightloom/store";
import { createLease } from "../lease.ts";
import type { Cluster, PassSummary, RunLease } from "./cluster.ts";

/** A run that could not even record why it stopped would only spin if it were taken again at once. */
const REST_AFTER_SETBACK_MS = 1000;

/** One conductor, which holds its state folder's lock. So it makes every pass, and no lease is ever lost. */
export function soloCluster(conductor: string, runs: RunStore): Cluster {
  const lease = createLease(async () => true, runs.save);
  const atWork = new Set<string>();
  const queued: string[] = [];
  let dueAt = Number.POSITIVE_INFINITY;
  let last: PassSummary | undefined;
  let retiring = false;

  const leaseOf = (runId: string): RunLease => ({
    ...lease,
    runId,
    lost: new AbortController().signal,
    take: runs.save,
    restore: async () => undefined,
    async share() {},
    async release(outcome) {
      if (outcome === "finished") atWork.delete(runId);
      else void sleep(REST_AFTER_SETBACK_MS, undefined, { ref: false }).then(() => passAgain(runId));
    },
  });

  function passAgain(runId: string): void {
    atWork.delete(runId);
    dueAt = 0;
  }

  return {
    conductor,
    get retiring() {
      return retiring;
    },
    async join() {},
    async leave() {},
    async retire() {
      retiring = true;
    },
    async requestPass() {
      dueAt = 0;
    },
    async takePass() {
      if (retiring || performance.now() < dueAt) return undefined;
      dueAt = Number.POSITIVE_INFINITY;
      return {
        ...lease,
        readWorkload: async () => ({ atWork: new Set(atWork) }),
        async enqueue(write) {
          const run = await write(runs);
          if (!run) return;
          atWork.add(run.id);
          queued.push(run.id);
        },
        async finish(summary, nextInMs) {
          last = summary ?? last;
          dueAt = Math.min(dueAt, performance.now() + nextInMs);
        },
      };
    },
    takeRuns: async () => (retiring ? [] : queued.splice(0).map(leaseOf)),
    lastPass: async () => last,
    waitMs: () => (retiring ? Number.POSITIVE_INFINITY : dueAt - performance.now()),
    outlasts: () => false,
  };
}
