import { randomUUID } from "node:crypto";
import type { Settlement } from "@nightloom/gateway";
import { afterProbe, type ScanResult } from "@nightloom/pool-core";
import type { Store } from "@nightloom/store";
import type { Setting } from "./setting.ts";

/** Adds a probe to the day's spend, so that the daily budget and the reports hold it. */
export async function recordCost(store: Store, model: string, billed: Settlement["billed"]): Promise<void> {
  const reservation = { id: randomUUID(), model, ceiling: 1, amount: 0, likely: 0, budgets: [], owner: {} };
  await store.spend.commit({ settle: [{ reservation, billed }], reserve: [] });
}

/** Benches and lifts as the members' probes say, and notes the refresh for the schedule. */
export async function recordResults(
  { store }: Setting,
  members: ScanResult[],
  { scanned, recheck = true }: { scanned: boolean; recheck?: boolean | undefined },
): Promise<void> {
  await store.health.change(members.flatMap(afterProbe));
  await store.health.saveSpeeds(
    new Map(
      members.flatMap(({ model, outcome }) =>
        outcome.kind === "answered" ? [[model, outcome.latencyMs]] : [],
      ),
    ),
  );
  const now = await store.now();
  await store.health.updateRefreshLog((last) => ({
    scannedAt: scanned ? now : (last?.scannedAt ?? null),
    checkedAt: now,
    recheck,
  }));
}
