// The cost of one claim and release as the pool grows.
import { afterFailure, applyChanges, type HealthRecord, Picker, parsePool } from "@nightloom/pool-core";
import { figure, target } from "./report.ts";

/** Microseconds a pick. When `loaded`, a third of the slots are cooling and every other one has a request. */
function measure(size: number, loaded: boolean): number {
  const lines = Array.from(
    { length: size },
    (_, n) => `p${n % 15}/m${n} 1 ceil:4 c:${8000 * (1 + (n % 16))}`,
  );
  const { slots } = parsePool(lines.join("\n"));
  const [picker, health] = [new Picker(), new Map<string, HealthRecord>()];
  for (const [n, slot] of loaded ? slots.entries() : []) {
    const failure = { kind: "rate-limit", retryAfterMs: null } as const;
    if (n % 3 === 0) applyChanges(health, afterFailure(slot, failure, { startedAt: 0, now: 0 }));
    else picker.claim({ slots: [slot], health, now: 0 });
  }
  const picks = 500_000 / size;
  const rounds = Array.from({ length: 7 }, () => {
    const start = performance.now();
    for (let n = 0; n < picks; n++) {
      const claim = picker.claim({ slots, health, now: 1, tokens: 20_000 });
      if (claim.kind !== "claimed") throw new Error(`no slot was claimed: ${claim.kind}`);
      claim.release();
    }
    return ((performance.now() - start) * 1000) / picks;
  });
  return rounds.sort((a, b) => a - b)[3] ?? Number.NaN;
}

for (const loaded of [false, true]) {
  const state = loaded ? "loaded" : "idle";
  const [small = 0, , large = 0] = [10, 100, 1000].map((size) => {
    const cost = measure(size, loaded);
    figure(`${size} slots, ${state}`, `${cost.toFixed(2)} µs a pick`);
    return cost;
  });
  // Linear growth is 100; the rest allows for the processor's caches.
  target(`cost at 1,000 slots over 10, ${state}`, large / small, { atMost: 200 });
}
