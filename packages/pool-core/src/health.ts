import { checkHealth, checkText, checkTime } from "./check-input.ts";
import type { FailureKind } from "./failure.ts";
import { type SlotSettings, splitModel } from "./slot.ts";

/** A pause that real traffic earned. It stays on record after `until`, up to the first success. */
export type Cooldown = {
  kind: FailureKind;
  strikes: number;
  since: number;
  until: number;
  /** The provider's own words. */
  detail?: string;
  /** Stands for the key and address that earned it, where others might fare better. */
  access?: string;
  /** Some process is sending the trial request; the others wait until this time. */
  trialUntil?: number;
};

/** A pause that a scan or the user set. */
export type Bench = { by: "scan" | "user"; reason: string; since: number; until: number } & Pick<
  Cooldown,
  "access"
>;

/** What is known against one slot, bucket or provider. Times are epoch milliseconds. */
export type HealthRecord = { cooldown?: Cooldown; bench?: Bench };

/** Records by key: `slot:acme/large`, `bucket:free` or `provider:acme`. */
export type Health = ReadonlyMap<string, HealthRecord>;

/** A change to one record, for a store to apply atomically. A missing record is `{}`. */
export type HealthChange = { key: string; apply: (record: HealthRecord) => HealthRecord };

/** A slot's health in one word. `trial`: its cooldown is over, and one request will test it. */
export type SlotState =
  | { state: "ready"; trial: boolean }
  | { state: "cooling" | "benched"; until: number; reason: string; key: string };

/** The keys of the records that bear on a slot. Without a bucket, a slot is its own. */
export function healthKeys({ model, bucket }: SlotSettings): {
  slot: string;
  bucket: string;
  provider: string;
} {
  checkText("slot.model", model);
  const slot = `slot:${model.toLowerCase()}`;
  return {
    slot,
    bucket: bucket === undefined ? slot : `bucket:${bucket.toLowerCase()}`,
    provider: `provider:${splitModel(model).provider.toLowerCase()}`,
  };
}

/** The distinct keys of `healthKeys`. */
export function keysOf(slot: SlotSettings): string[] {
  return [...new Set(Object.values(healthKeys(slot)))];
}

/** Whether a slot can be used at `now`. Of several pauses, the one that ends last is given. */
export function slotState(slot: SlotSettings, health: Health, now: number): SlotState {
  checkHealth(health);
  checkTime("now", now);
  let state: SlotState = { state: "ready", trial: false };
  let latest = now;
  for (const key of keysOf(slot)) {
    const { cooldown, bench } = health.get(key) ?? {};
    if (cooldown && state.state === "ready") state = { state: "ready", trial: true };
    if (cooldown && cooldown.until > latest) {
      const reason = cooldown.detail ? `${cooldown.kind}: ${cooldown.detail}` : cooldown.kind;
      latest = cooldown.until;
      state = { state: "cooling", until: latest, reason, key };
    }
    if (bench && bench.until > latest) {
      latest = bench.until;
      state = { state: "benched", until: latest, reason: bench.reason, key };
    }
  }
  return state;
}

/** Applies changes to health that is kept in memory. */
export function applyChanges(health: Map<string, HealthRecord>, changes: readonly HealthChange[]): void {
  for (const { key, apply } of changes) {
    const record = apply(health.get(key) ?? {});
    if (record.cooldown || record.bench) health.set(key, record);
    else health.delete(key);
  }
}
