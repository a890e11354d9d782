import { checkFailure, checkTime } from "./check-input.ts";
import type { Failure, FailureKind } from "./failure.ts";
import { type Cooldown, type Health, type HealthChange, healthKeys, keysOf } from "./health.ts";
import type { SlotSettings } from "./slot.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** No vendor's window is longer than a month, so a longer wait is a mistake in the reply. */
const LONGEST_WAIT = 32 * 24 * HOUR;

/** How long other processes leave a trial request alone. */
const TRIAL_LEASE = 30_000;

type Rule = { scope: "slot" | "bucket" | "provider"; first: number; most: number; passes?: true };

const BRIEF: Rule = { scope: "slot", first: MINUTE, most: 15 * MINUTE, passes: true };

/** What each kind cools, and for how long; the pause doubles with each strike. */
const RULES: Partial<Record<FailureKind, Rule>> = {
  "rate-limit": BRIEF,
  server: BRIEF,
  overloaded: { scope: "slot", first: MINUTE, most: MINUTE, passes: true },
  quota: { scope: "bucket", first: 15 * MINUTE, most: 6 * HOUR },
  auth: { scope: "provider", first: 6 * HOUR, most: 6 * HOUR },
  "model-gone": { scope: "slot", first: 6 * HOUR, most: 6 * HOUR },
};

/** The first pause of a slot that nothing can stand in for. Most such failures pass within seconds. */
const FIRST_WHEN_ALONE = 1000;

/** When a request was sent, and when it ended, in epoch milliseconds. */
export type Timing = { startedAt: number; now: number };

/** The reply's own wait, unless it is the few seconds that some vendors print beside a spent quota. */
export function statedWait({ kind, retryAfterMs }: Failure): number | undefined {
  if (retryAfterMs === null || (kind === "quota" && retryAfterMs <= MINUTE)) return undefined;
  return Math.min(Math.ceil(retryAfterMs), LONGEST_WAIT);
}

/** A failure with the provider's own words, and a name for the key and address that met it. */
export type SlotFailure = Failure & {
  detail?: string;
  access?: string | undefined;
  /** No other slot can take the request, so a failure that may pass starts with a pause of a second. */
  alone?: boolean;
};

/** The `access` that a pause keeps. A wrong key or address shows as one of these two kinds. */
export function accessToKeep({ kind, access }: SlotFailure): Pick<Cooldown, "access"> {
  return access && (kind === "auth" || kind === "model-gone") ? { access } : {};
}

/**
 * What a failed request changes; nothing when the fault is the request's own.
 * A broken connection, silence or an empty reply is a failure of kind `server`.
 */
export function afterFailure(slot: SlotSettings, failure: SlotFailure, timing: Timing): HealthChange[] {
  checkFailure(failure);
  checkTime("startedAt", timing?.startedAt);
  checkTime("now", timing.now);
  const rule = RULES[failure.kind];
  if (!rule) return [];
  const key = healthKeys(slot)[rule.scope];
  return [
    { key, apply: (record) => ({ ...record, cooldown: strike(record.cooldown, failure, rule, timing) }) },
  ];
}

/** What an answered request changes: it ends the cooldowns that were over when it was sent. Usually nothing. */
export function afterSuccess(
  slot: SlotSettings,
  health: Health,
  { startedAt }: { startedAt: number },
): HealthChange[] {
  checkTime("startedAt", startedAt);
  if (health.size === 0) return [];
  return keysOf(slot)
    .filter((key) => health.get(key)?.cooldown)
    .map((key) => ({
      key,
      apply: ({ cooldown, ...rest }) =>
        cooldown && startedAt < cooldown.until ? { ...rest, cooldown } : rest,
    }));
}

/**
 * Takes the trial of a claim's `trials` among processes that share a store. Apply `changes`, then ask
 * `won()`: if not, another process was first, so release the claim and choose again.
 */
export function leaseTrial(
  keys: readonly string[],
  now: number,
): { changes: HealthChange[]; won(): boolean } {
  const lost = new Set<string>();
  const changes = keys.map(
    (key): HealthChange => ({
      key,
      apply: (record) => {
        const { cooldown } = record;
        if (!cooldown) return record;
        if (Math.max(cooldown.until, cooldown.trialUntil ?? 0) <= now) {
          return { ...record, cooldown: { ...cooldown, trialUntil: now + TRIAL_LEASE } };
        }
        lost.add(key);
        return record;
      },
    }),
  );
  return { changes, won: () => lost.size === 0 };
}

/** Gives a leased trial back, after a request that proved nothing: cancelled, or failed for another cause. */
export function returnTrial(keys: readonly string[]): HealthChange[] {
  return keys.map((key) => ({
    key,
    apply: (record) => {
      if (!record.cooldown) return record;
      const { trialUntil: _, ...cooldown } = record.cooldown;
      return { ...record, cooldown };
    },
  }));
}

function strike(
  earlier: Cooldown | undefined,
  failure: SlotFailure,
  rule: Rule,
  { startedAt, now }: Timing,
): Cooldown {
  const stated = statedWait(failure);
  const last = earlier?.access && earlier.access !== failure.access ? undefined : earlier;
  const sameLadder = last !== undefined && RULES[last.kind] === rule;
  // Sent before the last cooldown was over, so it met the same trouble and is no new strike.
  const together = last !== undefined && startedAt < last.until;
  if (together && sameLadder && stated === undefined) return last;

  const strikes = sameLadder ? last.strikes + (together ? 0 : 1) : 1;
  const first = failure.alone && rule.passes ? FIRST_WHEN_ALONE : rule.first;
  const until = now + (stated ?? Math.min(first * 2 ** (strikes - 1), rule.most));
  if (together && until <= last.until) return last;
  const detail = failure.detail ? { detail: failure.detail.slice(0, 300) } : {};
  return { kind: failure.kind, strikes, since: now, until, ...detail, ...accessToKeep(failure) };
}
