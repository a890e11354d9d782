import { type ConductOptions, conduct, conductFleet, type Shift, type Workplace } from "@nightloom/dispatch";
import { type Queue, StoreError } from "@nightloom/store";
import { handleSignals } from "@nightloom/tracer";
import type { OpenSite } from "./open-site.ts";
import { refreshBeside } from "./refresh-beside.ts";

/**
 * Conducts, alone or in a fleet, until the mode ends it. On SIGINT or SIGTERM the agents are stopped and the
 * process exits, so then it never returns.
 */
export async function workShift(
  site: Workplace & OpenSite,
  options: Omit<ConductOptions, "signal">,
): Promise<Shift> {
  const queue = await openQueue(site);
  const stopping = new AbortController();
  const { signal } = stopping;
  const shift = queue
    ? conductFleet(site, queue, { ...options, signal })
    : conduct(site, { ...options, signal });
  const refreshes = options.mode === "daemon" && site.config.refresh.schedule === "auto";
  const refreshing = refreshes && refreshBeside(site, queue, signal);
  const unhandle = handleSignals({
    onSignal: () => {
      const where = queue ? "on any conductor" : "at the next start";
      site.report({ level: "warning", text: `Stopping. Each run goes on from here ${where}.` });
      stopping.abort();
      return shift;
    },
  });
  try {
    const result = await shift;
    return signal.aborted ? await new Promise<never>(() => {}) : result;
  } finally {
    stopping.abort();
    unhandle();
    await refreshing;
    await queue?.close();
  }
}

/** A fleet's queue; nothing on SQLite. */
export async function openQueue({ config, store, report }: Workplace & OpenSite): Promise<Queue | undefined> {
  if (!config.database) return undefined;
  return store.openQueue({
    takeoverSeconds: config.limits.takeoverSeconds,
    onError(error) {
      // The store tells of its own faults.
      if (!(error instanceof StoreError)) report({ level: "warning", text: `The queue: ${error.message}` });
    },
  });
}
