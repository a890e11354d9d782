import { checkTime } from "./check-input.ts";
import { accessToKeep, statedWait } from "./cooldown.ts";
import type { FailureKind } from "./failure.ts";
import { type Bench, type HealthChange, healthKeys, keysOf } from "./health.ts";
import type { ScanResult } from "./score.ts";
import type { SlotSettings } from "./slot.ts";

const BENCH_MS = 6 * 3_600_000;

const PROBES_OWN_FAULT: readonly FailureKind[] = ["bad-request", "content-filter", "context-overflow"];

/**
 * What a member's probe changes. A failure benches it until its stated reset, else for 6 hours. An answer
 * lifts a bench that a scan set, and never the user's bench or a cooldown that real traffic earned.
 * `access` stands for the key and address that were probed.
 */
export function afterProbe({ model, at, outcome }: ScanResult, access?: string): HealthChange[] {
  const key = healthKeys({ model }).slot;
  if (outcome.kind === "answered") {
    return [{ key, apply: ({ bench, ...rest }) => (bench?.by === "user" ? { ...rest, bench } : rest) }];
  }
  const { failure, detail } = outcome;
  if (PROBES_OWN_FAULT.includes(failure.kind)) return [];
  const until = at + (statedWait(failure) ?? BENCH_MS);
  const bench: Bench = {
    by: "scan",
    reason: `${failure.kind}: ${detail}`,
    since: at,
    until,
    ...accessToKeep({ ...failure, access }),
  };
  return [
    {
      key,
      apply: (record) =>
        record.bench?.by === "user" && record.bench.until > at ? record : { ...record, bench },
    },
  ];
}

/** Benches a slot at the user's word. No probe lifts this. */
export function benchSlot(slot: SlotSettings, bench: Omit<Bench, "by">): HealthChange[] {
  checkTime("bench.until", bench.until);
  return [
    { key: healthKeys(slot).slot, apply: (record) => ({ ...record, bench: { by: "user", ...bench } }) },
  ];
}

/** Makes a slot ready at the user's word: lifts its bench and the cooldowns of it, its bucket and its provider. */
export function unbenchSlot(slot: SlotSettings): HealthChange[] {
  return keysOf(slot).map((key) => ({ key, apply: () => ({}) }));
}
