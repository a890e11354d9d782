import { type Health, healthKeys, type Slot } from "@nightloom/pool-core";
import type { RefreshLog } from "@nightloom/store";
import { readPool } from "./pool-file.ts";
import { type RefreshOptions, type RefreshReport, refreshPool } from "./refresh-pool.ts";
import { type Repeating, repeat } from "./repeat.ts";
import { readHealth, type Setting } from "./setting.ts";

const SCAN_EVERY_MS = 6 * 3_600_000;

/** A minute short of five, because a timer looks at the schedule only once a minute. */
export const RECHECK_AFTER_MS = 4 * 60_000;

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
export type ScheduleOptions = RefreshOptions &
  Repeating & { onReport(report: RefreshReport): void | Promise<void> };

/** Refreshes on schedule until `signal` aborts. It never rejects. */
export function keepPoolFresh(setting: Setting, options: ScheduleOptions): Promise<void> {
  return repeat(options, async () => {
    const report = await refreshIfDue(setting, options);
    if (report) await options.onReport(report);
  });
}
