import { setTimeout as sleep } from "node:timers/promises";

/** How a schedule is kept. */
export type Repeating = {
  signal: AbortSignal;
  /** Told once of an error that repeats. The schedule goes on. */
  onError(error: Error): void;
  /** How often the schedule is looked at. Default: 30 seconds. */
  tickMs?: number;
};

/** Does `work` now and at each tick, until the signal aborts. It never rejects. */
export async function repeat(options: Repeating, work: () => Promise<void>): Promise<void> {
  const { signal, tickMs = 30_000 } = options;
  let lastError: string | undefined;
  while (!signal.aborted) {
    try {
      await work();
      lastError = undefined;
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      if (!signal.aborted && error.message !== lastError) options.onError(error);
      lastError = error.message;
    }
    // The sleep rejects only when the signal ends the loop.
    await Promise.allSettled([sleep(tickMs, undefined, { signal })]);
  }
}
