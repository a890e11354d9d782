// Who starts and who is held. `plan` shows this, and a pass acts on it.

import { admit, type PassOf } from "@nightloom/admission";
import { type HeldRuns, type HoldRecord, type Layer, nameOf } from "@nightloom/runs";
import { freeDisk } from "@nightloom/worker";
import type { Problem, Workload } from "../cluster/cluster.ts";
import type { Site } from "../site.ts";
import { holdSuspects } from "./hold-suspects.ts";
import type { Observation } from "./observe.ts";
import { finishedLayers, liveRuns, openPullRequests } from "./occupants.ts";
import { planLimitOf } from "./plan-limit.ts";
import type { QueueEntry } from "./queue-entries.ts";
import { holdRefused } from "./refusals.ts";
import { type Hold, sortQueue } from "./sort-queue.ts";

/** All that is decided from, as plain data. `holds` were settled before admission is asked. */
export type PassInput = {
  pass: PassOf<QueueEntry> & { now: number };
  holds: Hold[];
  earlierHolds: Map<string, HoldRecord>;
  earlierHeldRuns: HeldRuns;
  layers: Map<string, Layer>;
  problems: Problem[];
};

/** Reads what admission needs beside an observation whose runs are up to date. */
export async function readPassInput(
  site: Site,
  seen: Observation,
  { atWork, fleetWorkers }: Workload,
): Promise<PassInput> {
  const { store, limits, repos } = site;
  const [sorted, paused, planLimits, lastPass, spent, free] = await Promise.all([
    sortQueue(site, seen, atWork),
    store.controls.get("paused"),
    store.controls.get("planLimits"),
    store.controls.get("lastPass"),
    store.spend.inLastDay(),
    freeDisk(site.stateDir),
  ]);
  const runs = seen.runs.map(({ run }) => run);
  const refused = holdRefused(sorted.entries, runs);
  const working = runs.filter(({ id }) => atWork.has(id));
  const { entries, holds: suspects } = holdSuspects(refused.entries, working);
  const holds = [...sorted.holds, ...refused.holds, ...suspects];
  const earlierHolds = new Map(lastPass?.holds.map((hold) => [nameOf(hold), hold]));
  const queued = entries.map((entry) => {
    const hold = earlierHolds.get(nameOf(entry));
    const laneHeldSince = hold?.reason === "lane" ? hold.since : undefined;
    return { ...entry, laneHeldSince, planLimit: planLimitOf(entry, planLimits, seen.now) };
  });
  const layers = finishedLayers(seen);
  const { open, problems } = await openPullRequests(seen, entries, layers);

  const pass = {
    queued,
    runs: await liveRuns(store, seen, atWork),
    pullRequests: open,
    repos: repos.map(({ name, settings }) => ({
      name,
      paused: paused.repos.includes(name),
      workers: settings.workers,
      sharedFiles: settings.sharedFiles,
      stack: settings.stack,
    })),
    limits: { ...limits, workers: fleetWorkers ?? limits.workers },
    budgetLeft: limits.dailySpend - spent,
    budgetName: "limits.dailySpend",
    paused: paused.all,
    disk: fleetWorkers ? undefined : { free, needed: limits.freeDiskGb * 1e9 },
    now: seen.now,
  };
  return { pass, holds, earlierHolds, earlierHeldRuns: lastPass?.heldRuns ?? {}, layers, problems };
}

export function decide({ pass, holds, earlierHolds, layers }: PassInput): {
  admitted: QueueEntry[];
  held: HoldRecord[];
} {
  const { admitted, held, stacked = [] } = admit(pass);
  const stacks = new Map(
    stacked.map(({ repo, issue, on }) => [
      nameOf({ repo, issue }),
      { below: on.flatMap((lower) => layers.get(nameOf({ repo, issue: lower })) ?? []) },
    ]),
  );
  const titles = new Map(pass.queued.map((entry) => [nameOf(entry), entry.title]));
  const titled = held.map((hold) => ({ ...hold, title: titles.get(nameOf(hold)) ?? "" }));
  const dated = [...titled, ...holds].map((hold) => {
    const earlier = earlierHolds.get(nameOf(hold));
    return { ...hold, since: earlier?.reason === hold.reason ? earlier.since : pass.now };
  });
  const placed = admitted.map((entry) => ({ ...entry, stack: stacks.get(nameOf(entry)) }));
  return { admitted: placed, held: dated };
}
