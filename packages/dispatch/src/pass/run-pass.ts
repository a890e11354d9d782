// One pass: observe, bring the rows up to date, decide, and hand on what was admitted.

import { messageOf } from "@nightloom/format";
import {
  describe,
  type HoldRecord,
  isAdmitted,
  isUnfinished,
  jobOf,
  nameOf,
  type Run,
} from "@nightloom/runs";
import type { RunStore } from "@nightloom/store";
import { carryOutAction } from "../actions/carry-out-action.ts";
import { eventApplier } from "../apply-event.ts";
import type { PassLease, PassSummary, Problem } from "../cluster/cluster.ts";
import { settle } from "../execute/settle.ts";
import { updateStatusComment } from "../execute/status-comment.ts";
import { followPullRequests } from "../follow/follow-pull-requests.ts";
import { makeRun, resolvedSettings } from "../make-run.ts";
import type { Conductor, Site } from "../site.ts";
import { viewAsConductor } from "../viewpoint.ts";
import { decide, readPassInput } from "./decide.ts";
import { noteHeldRuns } from "./note-held-runs.ts";
import { type Observation, type ObservedRun, observe } from "./observe.ts";
import type { QueueEntry } from "./queue-entries.ts";
import { reconcile } from "./reconcile.ts";
import { retryRefused } from "./refusals.ts";
import { restackAll } from "./restack-all.ts";
import { isShortWait } from "./short-wait.ts";

export type PassResult = { held: HoldRecord[]; summary: PassSummary; nextInMs: number };

type Parts = Conductor & { lease: PassLease; atWork: ReadonlySet<string> };

/** Runs after a stage of the pass, and what went wrong in it. */
type Updated = { runs: ObservedRun[]; problems: Problem[] };

const SHORTEST_WAIT_MS = 250;

/** `admits` can keep an admitted run from starting; it is given the id of one that is stored already. */
export async function runPass(
  conductor: Conductor,
  lease: PassLease,
  admits: (runId: string | undefined) => boolean,
): Promise<PassResult> {
  const { site } = conductor;
  // A run that ends during this pass is left to the next, which its end starts.
  const workload = await lease.readWorkload();
  const parts = { ...conductor, lease, atWork: workload.atWork };
  const seen = await observe(site);
  const reconciled = await reconcileAll(parts, seen.runs);
  const restacked = await restackAll(parts, { ...seen, runs: reconciled.runs });
  const followed = await followAll(parts, { ...seen, runs: restacked.runs });

  const input = await readPassInput(site, { ...seen, runs: followed.runs }, workload);
  const decision = decide(input);
  for (const entry of decision.admitted.filter(({ previous }) => admits(previous?.id))) {
    const task = (await entry.readWhole?.()) ?? entry.task;
    await lease.enqueue((runs) => storeAdmitted(site, runs, { ...entry, task }));
  }

  const { now } = seen;
  const held = decision.held.filter(({ reason }) => reason !== "already-running");
  const noted = await noteHeldRuns(parts, followed.runs, held, input.earlierHeldRuns);
  const problems = [seen, reconciled, restacked, followed, input, noted].flatMap((stage) => stage.problems);
  const messages = problems.map(({ message }) => message);
  await site.store.controls.update("lastPass", () => ({
    at: now,
    holds: held,
    heldRuns: noted.heldRuns,
    problems: messages,
  }));

  // Another pass may find more to do for a run that this one has changed.
  const hasChanged = followed.runs.some(({ run }, at) => run.version !== seen.runs[at]?.run.version);
  // Runs that no machine has a worker for, as when all are short of disk, cannot start.
  const hasWork = decision.admitted.length > 0 || (workload.atWork.size > 0 && workload.fleetWorkers !== 0);
  const isWaiting = held.length > 0 && isShortWait(held, await site.models.gateway.describe("pool"), now);
  const dueTimes = [...held.map(({ until }) => until), followed.mergeDue];
  return {
    held,
    summary: { at: now, idle: !hasWork && !isWaiting && !hasChanged && !followed.mergeDue, problems },
    nextInMs: hasChanged ? 0 : untilNextPass(dueTimes, now, site.limits.pollSeconds),
  };
}

function untilNextPass(dueTimes: (number | undefined)[], now: number, pollSeconds: number): number {
  const waits = dueTimes.flatMap((due) => (due && due > now ? Math.max(SHORTEST_WAIT_MS, due - now) : []));
  return waits.reduce((least, wait) => Math.min(least, wait), pollSeconds * 1000);
}

/**
 * Stores what was observed of each run. Those that nobody is at are settled, and what a person asked of them is
 * done. A failure stops no other run.
 */
async function reconcileAll(parts: Parts, observed: readonly ObservedRun[]): Promise<Updated> {
  const { site, output, lease, atWork } = parts;
  const apply = eventApplier(site, lease);
  const all = observed.map(({ run }) => run);
  const startedAt = site.clock() - process.uptime() * 1000;
  const updated: Updated = { runs: [], problems: [] };
  for (const { run: found, repo, facts } of observed) {
    let run = found;
    try {
      const event = facts && (reconcile(found, facts) ?? retryRefused(found, all, startedAt));
      // The comment comes first, so that the next pass finds the same change if the forge is away.
      if (event?.kind === "wanted" && event.wanted !== found.wanted && found.settled) {
        const shown = viewAsConductor(site, { ...found, wanted: event.wanted });
        await updateStatusComment({ ...parts, repo }, found, shown);
      }
      run = (event && (await apply(found, event))) ?? found;
      const hasEnded = event?.kind === "cancelled" || event?.kind === "pull-request-ended";
      if (run !== found && hasEnded)
        output.report({ ...jobOf(run), level: "step", text: describe(run, viewAsConductor(site, run)) });
      if (!run.settled && !isAdmitted(run) && !atWork.has(run.id))
        run = await settle({ ...parts, repo }, run);
      if (facts && !atWork.has(run.id)) run = await carryOutAction({ ...parts, repo }, run, facts.wanted);
    } catch (error) {
      updated.problems.push({ message: `${nameOf(run)}: ${messageOf(error)}` });
    }
    updated.runs.push({ run, repo, facts });
  }
  return updated;
}

/** Looks after each repository's pull requests. `mergeDue` is when one that only waits for CI to appear can move. */
async function followAll(
  parts: Parts,
  seen: Observation,
): Promise<Updated & { mergeDue: number | undefined }> {
  const { site, atWork } = parts;
  const paused = await site.store.controls.get("paused");
  // Each freed worker starts a pass. Following every pull request on each would grow with the square of the queue.
  const isRefill = atWork.size > 0 && (await hasPassedThisPoll(site, seen.now));
  const changed = new Map<string, Run>();
  const problems: Problem[] = [];
  const dueTimes: number[] = [];

  for (const repo of site.repos) {
    if (paused.all || paused.repos.includes(repo.name) || (isRefill && repo.settings.merge === "off"))
      continue;
    const own = (wanted: boolean): Run[] =>
      seen.runs
        .filter((observed) => observed.repo === repo && observed.facts?.wanted === wanted)
        .map(({ run }) => run);
    const pulls = seen.pulls.get(repo) ?? [];
    try {
      const followed = await followPullRequests(
        { ...parts, repo },
        { runs: own(true), unqueued: own(false), pulls, now: seen.now, comments: seen.comments },
      );
      for (const run of followed.runs) changed.set(run.id, run);
      problems.push(...followed.problems);
      dueTimes.push(...followed.dueTimes);
    } catch (error) {
      problems.push({ message: `${repo.name}: ${messageOf(error)}` });
    }
  }
  const runs = seen.runs.map((observed) => ({
    ...observed,
    run: changed.get(observed.run.id) ?? observed.run,
  }));
  return { runs, problems, mergeDue: dueTimes.length > 0 ? Math.min(...dueTimes) : undefined };
}

async function hasPassedThisPoll({ store, limits }: Site, now: number): Promise<boolean> {
  const pollOf = (at: number): number => Math.floor(at / (limits.pollSeconds * 1000));
  return pollOf((await store.controls.get("lastPass"))?.at ?? 0) === pollOf(now);
}

/** Gives nothing when someone else has changed the issue's run since it was observed. */
async function storeAdmitted(site: Site, runs: RunStore, entry: QueueEntry): Promise<Run | undefined> {
  const { of: repo, issue, task, previous, stack } = entry;
  if (previous && isUnfinished(previous))
    return eventApplier(site, runs)(previous, {
      kind: "admitted",
      settings: resolvedSettings(site, repo),
      stack,
    });
  if (!task || typeof issue !== "number") return undefined;
  return runs.create(
    makeRun(site, repo, { subject: { kind: "issue", number: issue }, task, previous, stack }),
    previous,
  );
}
