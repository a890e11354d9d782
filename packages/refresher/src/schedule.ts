import { setTimeout as sleep } from "node:timers/promises";
import { type Health, healthKeys, type Slot } from "@nightloom/pool-core";
import type { RefreshLog } from "@nightloom/store";
import { readPool } from "./pool-file.ts";
import { type RefreshOptions, type RefreshReport, refreshPool } from "./refresh-pool.ts";
import { readHealth, type Setting } from "./setting.ts";

const SCAN_EVERY_MS = 6 * 3_600_000;

/** A minute short of five, because a timer looks at the schedule only once a minute. */
const RECHECK_AFTER_MS = 4 * 60_000;

const TICK_MS = 30_000;

type Due = { kind: "scan" } | { kind: "canary"; failing: string[]; benched: string[] };

/** What is due: a scan every 6 hours, and meanwhile a canary of the members that are failing. */
function whatIsDue(
  log: RefreshLog | undefined,
  slots: readonly Slot[],
  health: Health,
  now: number,
): Due | undefined {
  if (log && now - log.checkedAt < RECHECK_AFTER_MS) return undefined;
  if (!log || log.scannedAt === null || now - log.scannedAt >= SCAN_EVERY_MS) return { kind: "scan" };

  const counts = (pause: { since: number; until: number } | undefined): boolean =>
    pause !== undefined && pause.until > now && (log.recheck || pause.since > log.checkedAt);
  const benchOf = (slot: Slot) => health.get(healthKeys(slot).slot)?.bench;
  const benched = slots.filter((slot) => benchOf(slot)?.by === "scan" && counts(benchOf(slot)));
  const cooling = slots.filter((slot) =>
    Object.values(healthKeys(slot)).some((key) => counts(health.get(key)?.cooldown)),
  );
  const names = (list: Slot[]): string[] => [...new Set(list.map(({ model }) => model))];
  const failing = names([...benched, ...cooling]);
  return failing.length > 0 ? { kind: "canary", failing, benched: names(benched) } : undefined;
}

/** Carries out what the schedule asks for now, if anything. Of the processes that share a store, one does. */
export async function refreshIfDue(
  setting: Setting,
  options: RefreshOptions = {},
): Promise<RefreshReport | undefined> {
  const { config, store } = setting;
  const { slots } = readPool(config.pool);
  const [health, now] = [await readHealth(setting), await store.now()];
  let due: Due | undefined;
  await store.health.updateRefreshLog((log) => {
    due = whatIsDue(log, slots, health, now);
    if (due?.kind === "canary" && options.recheck === false) due = undefined;
    // A refresh that then dies or throws is tried again in five minutes.
    return due && { scannedAt: null, recheck: true, ...log, checkedAt: now };
  });
  if (!due) return undefined;
  // A quota that lasts all day must not buy a full scan every five minutes.
  const canary = due.kind === "canary" ? { canary: due.failing, knownFailing: due.benched } : {};
  return refreshPool(setting, { ...options, ...canary });
}

/** What a schedule does besides refreshing. */
export type ScheduleOptions = RefreshOptions & {
  signal: AbortSignal;
  onReport(report: RefreshReport): void | Promise<void>;
  /** Told once of an error that repeats. The schedule goes on. */
  onError(error: Error): void;
  /** How often the schedule is looked at. */
  tickMs?: number;
};

/** Refreshes on schedule until `signal` aborts. It never rejects. */
export async function keepPoolFresh(setting: Setting, options: ScheduleOptions): Promise<void> {
  const { signal, tickMs = TICK_MS } = options;
  let lastError: string | undefined;
  while (!signal.aborted) {
    try {
      const report = await refreshIfDue(setting, options);
      if (report) await options.onReport(report);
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
