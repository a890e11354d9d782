import * as fc from "fast-check";
import { expect, it } from "vitest";
import { chooseTier, type TierRequest } from "./choose-tier.ts";

const ladder = ["local", "fast", "mid", "deep"];
const choose = (request: Partial<TierRequest>) => chooseTier({ ladder, risk: "standard", ...request });
const cooling = (until: Record<string, number>) => (selector: string) =>
  selector in until ? { why: "cooling", until: until[selector] } : undefined;

it.each<[string, Partial<TierRequest>]>([
  ["@fast", { role: "fast" }],
  ["@local", { role: "fast", risk: "low" }],
  ["@mid", { role: "fast", risk: "high" }],
  ["@local", { role: "local", risk: "low" }],
  ["@deep", { role: "deep", risk: "high" }],
  ["@fast", { role: { start: "fast", floor: "fast" }, risk: "low" }],
  ["@fast", { role: "fast", failures: 3 }],
  ["@fast", { role: { start: "fast" }, failures: 3 }],
  ["@mid", { role: { start: "fast", upTo: "deep" }, failures: 1 }],
  ["@mid", { role: { start: "local", upTo: "mid" }, failures: 9 }],
  ["@deep", { role: { start: "fast", upTo: "deep" }, risk: "high", failures: 1 }],
  ["pool", { role: { start: "pool" }, risk: "high" }],
  ["pool", { risk: "high", failures: 1 }],
  [
    "acme/x:high",
    { role: { start: "fast", upTo: "deep" }, risk: "high", failures: 1, declared: "acme/x:high" },
  ],
])("chooses %s for %j", (selector, request) => {
  expect(choose(request)).toMatchObject({ kind: "chosen", selector, walkedDown: false });
});

it("walks down past a tier with nothing usable, and says so", () => {
  expect(choose({ role: "mid", risk: "high", unusable: cooling({ "@deep": 5 }) })).toEqual({
    kind: "chosen",
    selector: "@mid",
    tier: "mid",
    walkedDown: true,
    reason:
      "The role starts on mid; high risk moves it to deep; deep has no usable model (cooling); it walks down to mid.",
  });
});

it("waits at the floor, until the first tier within reach comes back", () => {
  const unusable = cooling({ "@deep": 1, "@mid": 7, "@fast": 9 });
  expect(choose({ role: { start: "mid", floor: "fast" }, unusable })).toMatchObject({
    kind: "wait",
    until: 7,
  });
});

it("waits for a declared model, and takes no other", () => {
  expect(choose({ role: "fast", declared: "@deep", unusable: cooling({ "@deep": 4 }) })).toMatchObject({
    kind: "wait",
    until: 4,
  });
});

it("refuses a tier that is not on the ladder", () => {
  expect(() => choose({ role: "depe" })).toThrow(
    'There is no tier "depe". The tiers are: local, fast, mid, deep.',
  );
});

it("never answers an outage with a higher tier, an unusable one, or one below the floor", async () => {
  const tier = fc.constantFrom(...ladder);
  const role = fc.record({ start: tier, upTo: tier, floor: tier });
  const risk = fc.constantFrom("low", "standard", "high");
  await fc.assert(
    fc.property(fc.record({ role, risk, failures: fc.nat(3) }), fc.subarray(ladder), (request, out) => {
      const healthy = choose(request);
      const top = ladder.indexOf(healthy.kind === "chosen" ? `${healthy.tier}` : "");
      const best = ladder
        .slice(ladder.indexOf(request.role.floor), top + 1)
        .findLast((name) => !out.includes(name));
      const unusable = cooling(Object.fromEntries(out.map((name) => [`@${name}`, 1])));
      expect(choose({ ...request, unusable })).toMatchObject(best ? { tier: best } : { kind: "wait" });
    }),
  );
});
