// The pass's job: the same pass as one machine makes, whose runs go in the queue.
import { type Claim, type Controls, type Queue, StoreError } from "@nightloom/store";
import { failedPass, nextPassIn } from "../pass/pace.ts";
import { type Crew, type PassResult, runPass } from "../pass/run-pass.ts";
import type { Workplace } from "../site.ts";
import { fenced } from "./fence.ts";
import { shelving } from "./shelve.ts";

type PassJob = {
  queue: Queue;
  claim: Claim;
  /** This conductor's id on the roster. */
  by: string;
  admits: Crew["admits"];
  /** Whether a pass that fails is only a problem to report. */
  goesOn: boolean;
};

const RETRY_SECONDS = 5;

/** Makes one pass for the whole fleet, tells the others what it found, and queues the next. */
export async function workPass(site: Workplace, job: PassJob): Promise<PassResult> {
  const { queue, claim } = job;
  let next = 0;
  try {
    const result = await passForAll(site, job).catch((error: unknown) => {
      if (job.goesOn || error instanceof StoreError) return failedPass(error);
      throw error;
    });
    // A pass that failed has no time, and may have met only a moment without the database.
    const longest =
      result.now === 0 ? Math.min(site.limits.pollSeconds, RETRY_SECONDS) : site.limits.pollSeconds;
    next = result.changed ? 0 : nextPassIn(result, longest);
    return result;
  } finally {
    const isQueued = await queue.schedulePass(next).then(
      () => true,
      () => false,
    );
    await claim.release(isQueued ? "finished" : "again");
  }
}

async function passForAll(site: Workplace, { queue, claim, by, admits }: PassJob): Promise<PassResult> {
  const [queued, members] = await Promise.all([queue.queuedRuns(), site.store.roster.live()]);
  let started = 0;
  const result = await runPass(shelving(fenced(site, claim)), {
    working: new Map(queued.map((id) => [id, undefined])),
    fleetWorkers: members.reduce((sum, { workers }) => sum + workers, 0),
    admits,
    async start(_repo, store) {
      started++;
      await claim.write(async (runs, enqueue) => {
        const run = await store(runs, "");
        if (run) await enqueue(run.id);
      });
    },
  });

  const summary: Controls["fleetPass"] = {
    at: result.now,
    // A machine that cannot read a forge lets the others try.
    by: result.problems.some(({ error }) => error) ? undefined : by,
    idle: queued.length + started === 0 && !result.changed && !result.mergeDue,
    problems: result.problems.map(({ message, error }) => ({
      message,
      error: error && { badInput: error.badInput },
    })),
  };
  if (await claim.confirm()) await site.store.controls.update("fleetPass", () => summary);
  return result;
}
