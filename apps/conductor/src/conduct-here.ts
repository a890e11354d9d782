import {
  type Conducted,
  type ConductOptions,
  conduct,
  FleetCluster,
  soloCluster,
  soloId,
  watchCrashes,
} from "@nightloom/dispatch";
import { type LockHolder, type Queue, StoreError } from "@nightloom/store";
import { handleSignals } from "@nightloom/tracer";
import type { OpenConductor } from "./open-conductor.ts";
import { recheckBeside, refreshBeside } from "./refresh-beside.ts";

/**
 * Conducts, alone or in a fleet, until the mode ends it. `holder` is this process on the state folder's lock.
 * On SIGINT or SIGTERM the agents are stopped and the process exits, so then it never returns.
 */
export async function conductHere(
  conductor: OpenConductor,
  holder: LockHolder,
  options: Omit<ConductOptions, "signal">,
): Promise<Conducted> {
  const { site, output } = conductor;
  using crashes = await watchCrashes(site);
  const queue = await openQueue(conductor);
  const cluster = queue ? new FleetCluster(conductor, queue) : soloCluster(soloId(holder), site.store.runs);
  const stopping = new AbortController();
  const { signal } = stopping;
  const conducting = conduct(conductor, cluster, { ...options, signal, onRuns: crashes.note });
  const refreshes = options.mode === "daemon" && site.config.refresh.schedule === "auto";
  const refreshing = refreshes ? refreshBeside(conductor, queue, signal) : recheckBeside(conductor, signal);
  const unhandle = handleSignals({
    onSignal: () => {
      const where = queue ? "on any conductor" : "at the next start";
      output.report({ level: "warning", text: `Stopping. Each run goes on from here ${where}.` });
      stopping.abort();
      return conducting;
    },
  });
  try {
    const result = await conducting;
    return signal.aborted ? await new Promise<never>(() => {}) : result;
  } finally {
    stopping.abort();
    unhandle();
    await refreshing;
    await queue?.close();
  }
}

/** A fleet's queue; nothing on SQLite. */
export async function openQueue({ site, output }: OpenConductor): Promise<Queue | undefined> {
  if (!site.config.database) return undefined;
  return site.store.openQueue({
    takeoverSeconds: site.limits.takeoverSeconds,
    onError(error) {
      // The store tells of its own faults.
      if (!(error instanceof StoreError))
        output.report({ level: "warning", text: `The queue: ${error.message}` });
    },
  });
}
