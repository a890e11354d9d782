import * as fc from "fast-check";
import { expect, it } from "vitest";
import { afterFailure, afterSuccess } from "./cooldown.ts";
import type { FailureKind } from "./failure.ts";
import { applyChanges, type HealthRecord } from "./health.ts";
import { parsePool } from "./parse-pool.ts";
import { type Claim, type ClaimRequest, Picker } from "./picker.ts";
import type { Slot } from "./slot.ts";

function setUp(text: string) {
  const { slots } = parsePool(text);
  const picker = new Picker();
  const health = new Map<string, HealthRecord>();
  const claim = (extra: Partial<ClaimRequest> = {}) => picker.claim({ slots, health, now: 0, ...extra });
  const pick = (extra?: Partial<ClaimRequest>) => {
    const answer = claim(extra);
    return answer.kind === "claimed" ? answer.slot.model : answer;
  };
  const fail = (index: number, kind: FailureKind, retryAfterMs: number | null = null) =>
    applyChanges(
      health,
      afterFailure(slots[index] as Slot, { kind, retryAfterMs }, { startedAt: 0, now: 0 }),
    );
  return { slots, picker, health, claim, pick, fail };
}

it("gives each slot its weight in turn, up to its ceiling", () => {
  const { pick } = setUp("a/a 2 ceil:3\nb/b 1 ceil:2");
  expect(Array.from({ length: 6 }, () => pick())).toEqual([
    "a/a",
    "a/a",
    "b/b",
    "a/a",
    "b/b",
    { kind: "busy" },
  ]);
});

it("takes the smallest context that fits, and says so when none does", () => {
  const { pick } = setUp("a/large c:900\na/tiny c:10\na/small c:100");
  expect([pick({ tokens: 100 }), pick({ tokens: 100 })]).toEqual(["a/small", "a/large"]);
  expect(pick({ tokens: 901 })).toEqual({ kind: "too-large", largest: 900 });
});

it("keeps a slot within its tokens a minute, by the corrected count", () => {
  const { claim, pick } = setUp("a/a 9 tpm:1000");
  const first = claim({ tokens: 600, now: 5 }) as Claim;
  expect(pick({ tokens: 600, now: 10 })).toEqual({ kind: "cooling", until: 60_005 });
  first.release(400);
  expect(pick({ tokens: 600, now: 10 })).toBe("a/a");
  expect(pick({ tokens: 400, now: 60_005 })).toBe("a/a");
});

it("uses a fallback only while no primary is usable, even a preferred one", () => {
  const { pick, fail } = setUp("a/a\n[fallback]\nl/l 9");
  fail(0, "rate-limit", 5000);
  expect(pick()).toBe("l/l");
  expect(pick({ now: 5000, prefer: ["l/l"] })).toBe("a/a");
});

it("takes preferred slots first, leaves out tried ones, and counts other processes' load", () => {
  const { pick } = setUp("a/a\nb/b\nc/c");
  expect(pick({ prefer: ["gone/x", "c/c"] })).toBe("c/c");
  expect(pick({ exclude: new Set(["a/a", "b/b", "c/c"]) })).toEqual({ kind: "none" });
  expect(pick({ otherLoad: new Map([["a/a", 1]]) })).toBe("b/b");
});

it("says when the first cooling slot is back", () => {
  const { pick, fail } = setUp("a/a\nb/b");
  fail(0, "rate-limit", 9000);
  fail(1, "rate-limit", 4000);
  expect(pick()).toEqual({ kind: "cooling", until: 4000 });
});

it("lets a whole bucket come back through one trial request", () => {
  const { claim, pick, fail, health } = setUp("a/a 5 b:shared\na/b 5 b:shared");
  fail(1, "quota");
  const now = 15 * 60_000;
  const trial = claim({ now }) as Claim;
  expect([trial.trials, pick({ now })]).toEqual([["bucket:shared"], { kind: "busy" }]);
  applyChanges(health, afterSuccess(trial.slot, health, { startedAt: now }));
  trial.release();
  expect([pick({ now }), pick({ now })]).toEqual(["a/a", "a/a"]);
});

it("never passes a ceiling or a tpm, whatever is claimed, released twice or reloaded", async () => {
  const count = (max: number) => fc.integer({ min: 1, max });
  const pools = fc.array(
    fc.record({ weight: count(4), ceiling: count(4), tpm: count(500), fallback: fc.boolean() }),
    { minLength: 1 },
  );
  const steps = fc.array(
    fc.record({ release: fc.option(fc.nat(), { freq: 2 }), tokens: count(100), wait: fc.nat(9000) }),
    { size: "large" },
  );
  await fc.assert(
    fc.property(pools, steps, (pool, sequence) => {
      const picker = new Picker();
      const made: { claim: Claim; at: number; tokens: number; held: boolean }[] = [];
      let now = 0;
      for (const { release, tokens, wait } of sequence.slice(0, 150)) {
        now += wait;
        const old = release === null ? undefined : made[release % made.length];
        old?.claim.release();
        if (old) old.held = false;
        const slots = pool.map((slot, index) => ({ ...slot, model: `p/${index}` }));
        const claim = picker.claim({ slots, health: new Map(), now, tokens });
        if (claim.kind !== "claimed") continue;
        made.push({ claim, at: now, tokens, held: true });
        const same = made.filter((each) => each.claim.slot.model === claim.slot.model);
        const sent = same.filter(({ at }) => at > now - 60_000).reduce((sum, each) => sum + each.tokens, 0);
        expect(same.filter(({ held }) => held).length).toBeLessThanOrEqual(claim.slot.ceiling);
        expect(sent).toBeLessThanOrEqual(claim.slot.tpm ?? 0);
      }
    }),
  );
});
