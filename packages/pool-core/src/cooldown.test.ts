import { expect, it } from "vitest";
import { afterProbe, benchSlot, unbenchSlot } from "./bench.ts";
import { afterFailure, afterSuccess } from "./cooldown.ts";
import type { FailureKind } from "./failure.ts";
import { applyChanges, type HealthRecord, slotState } from "./health.ts";
import { parsePool } from "./parse-pool.ts";
import type { ScanResult } from "./score.ts";
import type { Slot } from "./slot.ts";

const MINUTE = 60_000;
const { slots } = parsePool("a/one b:shared\nb/two b:Shared\na/three\nc/four");
const slot = slots[0] as Slot;

function setUp() {
  const health = new Map<string, HealthRecord>();
  const state = (now = 0) => slotState(slot, health, now);
  const fail = (
    kind: FailureKind,
    {
      startedAt = 0,
      now = startedAt,
      wait = null,
    }: { startedAt?: number; now?: number; wait?: number | null } = {},
  ) => {
    applyChanges(health, afterFailure(slot, { kind, retryAfterMs: wait }, { startedAt, now }));
    const after = state(now);
    return after.state === "ready" ? now : after.until;
  };
  const probe = (outcome: ScanResult["outcome"]) =>
    applyChanges(health, afterProbe({ model: slot.model, at: 0, outcome }));
  return { health, state, fail, probe };
}

it.each([
  ["rate-limit", [1, 2, 4, 8, 15, 15]],
  ["server", [1, 2, 4, 8, 15, 15]],
  ["overloaded", [1, 1]],
  ["quota", [15, 30, 60, 120, 240, 360, 360]],
  ["auth", [360, 360]],
  ["model-gone", [360, 360]],
] as const)("cools after each %s for %j minutes", (kind, expected) => {
  const { fail } = setUp();
  let now = 0;
  const minutes = expected.map(() => {
    const startedAt = now;
    now = fail(kind, { startedAt });
    return (now - startedAt) / MINUTE;
  });
  expect(minutes).toEqual(expected);
});

it.each([
  ["rate-limit", ["a/one"]],
  ["quota", ["a/one", "b/two"]],
  ["auth", ["a/one", "a/three"]],
  ["context-overflow", []],
  ["content-filter", []],
  ["bad-request", []],
] as const)("after a failure of kind %s cools %j", (kind, expected) => {
  const { fail, health } = setUp();
  fail(kind);
  expect(
    slots.filter((each) => slotState(each, health, 0).state === "cooling").map(({ model }) => model),
  ).toEqual(expected);
});

it("follows a stated reset, but not the seconds beside a quota", () => {
  expect(setUp().fail("rate-limit", { wait: 174 })).toBe(174);
  expect(setUp().fail("quota", { wait: 7 * MINUTE })).toBe(7 * MINUTE);
  expect(setUp().fail("quota", { wait: 26_000 })).toBe(15 * MINUTE);
});

it("counts requests that were in flight together as one strike, however late they fail", () => {
  const { fail } = setUp();
  expect([10, 20, 30].map((now) => fail("server", { now }))).toEqual([60_010, 60_010, 60_010]);
  fail("server", { now: 2 * MINUTE });
  expect(fail("server", { startedAt: 3 * MINUTE })).toBe(5 * MINUTE);
});

it("forgets strikes at a success, but not at one that was sent before the failure", () => {
  const { fail, health, state } = setUp();
  const until = fail("server", { startedAt: 5 });
  applyChanges(health, afterSuccess(slot, health, { startedAt: 0 }));
  expect(state(10).state).toBe("cooling");
  applyChanges(health, afterSuccess(slot, health, { startedAt: until }));
  expect(health.size).toBe(0);
});

const answered = { kind: "answered", latencyMs: 1, tools: true } as const;
const failed = (kind: FailureKind, retryAfterMs: number | null) =>
  ({ kind: "failed", failure: { kind, retryAfterMs }, detail: "no" }) as const;

it("benches a member whose probe fails until its stated reset, else for 6 hours", () => {
  const { probe, state } = setUp();
  probe(failed("rate-limit", 90_000));
  expect(state()).toMatchObject({ state: "benched", until: 90_000, reason: "rate-limit: no" });
  probe(failed("server", null));
  expect(state()).toMatchObject({ until: 360 * MINUTE });
});

it("lets an answered probe lift a scan's bench, and neither a strike nor the user's bench", () => {
  const { probe, fail, state, health } = setUp();
  fail("server");
  probe(failed("server", null));
  probe(answered);
  expect(state()).toMatchObject({ state: "cooling", until: MINUTE });

  applyChanges(health, benchSlot(slot, { reason: "mine", since: 0, until: 9 * MINUTE }));
  probe(failed("server", null));
  probe(answered);
  expect(state()).toMatchObject({ state: "benched", reason: "mine" });

  fail("auth");
  applyChanges(health, unbenchSlot(slot));
  expect(state()).toEqual({ state: "ready", trial: false });
});
