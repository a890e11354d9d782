import { type Health, healthKeys, type Slot } from "@nightloom/pool-core";

const MINUTE = 60_000;
/** A spent quota that states no reset cools for this long, and is no short wait. */
const LONG_WAIT = 15 * MINUTE;
/** With pauses that double from a second, these are about four minutes of failures in a row. */
const MOST_STRIKES = 8;
/** Whoever waited for a slot has tried it by then. */
const TRIED_WITHIN = 6 * MINUTE;

/** Whether a slot is, or has just been, in a pause that is worth staying up for. */
export function isPassing(slot: Slot, health: Health, now: number): boolean {
  const cooldowns = Object.values(healthKeys(slot)).flatMap((key) => health.get(key)?.cooldown ?? []);
  return (
    cooldowns.some(({ until }) => now < until + TRIED_WITHIN) &&
    cooldowns.every(
      ({ kind, since, until, strikes }) =>
        kind !== "auth" && until - since < LONG_WAIT && strikes <= MOST_STRIKES,
    )
  );
}
