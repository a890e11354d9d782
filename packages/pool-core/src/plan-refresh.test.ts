import * as fc from "fast-check";
import { expect, it } from "vitest";
import type { FailureKind } from "./failure.ts";
import { parsePool } from "./parse-pool.ts";
import { planRefresh } from "./plan-refresh.ts";
import { type ScanResult, scoreOf } from "./score.ts";

const good = (
  model: string,
  {
    latencyMs = 500,
    tools = true,
    ...facts
  }: Partial<ScanResult> & { latencyMs?: number; tools?: boolean } = {},
): ScanResult => ({
  model,
  at: 0,
  outcome: { kind: "answered", latencyMs, tools },
  ...facts,
});
const failing = (model: string, kind: FailureKind): ScanResult => ({
  model,
  at: 0,
  outcome: { kind: "failed", failure: { kind, retryAfterMs: null }, detail: "no" },
});
const many = (provider: string, count: number, latencyMs = 500) =>
  Array.from({ length: count }, (_, n) => good(`${provider}/${n}`, { latencyMs }));

it.each([
  { tools: false },
  { latencyMs: 9000 },
  { context: 9000 },
  { maxOutput: 2000 },
  { price: { input: 90, output: 90 } },
])("scores a model lower for %j", (flaw) =>
  expect(scoreOf(good("a/a", flaw))).toBeLessThan(scoreOf(good("a/a"))),
);

it("selects ten slots, spread over providers even when one is faster", () => {
  const { added } = planRefresh("", [...many("a", 20, 10), ...many("b", 20, 5000), ...many("c", 2)]);
  expect(["a", "b", "c"].map((name) => added.filter((model) => model.startsWith(name)).length)).toEqual([
    4, 4, 2,
  ]);
});

it("admits no newcomer that makes no tool call, is excluded, is too dear or would break the file", () => {
  const price = { input: 1, output: 5 };
  const scan = [
    good("a/fine", { price }),
    good("a/mute", { price, tools: false }),
    good("b/excluded", { price }),
    good("a/dear", { price: { input: 1, output: 6 } }),
    good("a/unpriced"),
    good("a/x\n[fallback]", { price }),
    good("a/x#y", { price }),
  ];
  expect(planRefresh("# exclude-provider: B", scan, { maxPrice: 5 }).added).toEqual(["a/fine"]);
});

it("replaces a healthy member only with a clearly better newcomer", () => {
  const plan = (latencyMs: number) =>
    planRefresh("a/old\n", [good("a/old", { latencyMs }), good("a/new", { latencyMs: 200 })], { size: 1 });
  expect(plan(800)).toMatchObject({ added: [], removed: [] });
  expect(plan(8000)).toMatchObject({ added: ["a/new"], removed: [{ model: "a/old" }] });
});

it("never drops a named model for its score or price, and adds one that is named in full", () => {
  const poor = { latencyMs: 19_000, tools: false, price: { input: 99, output: 99 } };
  const scan = [good("a/weak-mini", poor), good("a/seat", poor), ...many("a", 3)];
  const { text } = planRefresh("a/weak-mini\n", scan, {
    size: 1,
    maxPrice: 5,
    named: ["a/*-mini", "a/seat"],
  });
  expect(text).toBe("a/weak-mini\na/seat 2 ceil:4\n");
});

it("drops what is gone, and keeps what fails for now, was not scanned or is a fallback", () => {
  const kept = "a/limited 3 ceil:9 b:x # mine\na/unscanned\nb/bad-key\n";
  const scan = [
    failing("a/limited", "quota"),
    failing("a/gone", "model-gone"),
    failing("a/closed", "auth"),
    failing("b/bad-key", "auth"),
    failing("l/l", "model-gone"),
    good("a/new"),
  ];
  expect(planRefresh(`${kept}a/gone\na/closed\n[fallback]\nl/l\n`, scan, { size: 3 }).text).toBe(
    `${kept}[fallback]\nl/l\na/new 2 ceil:4 # spare\n`,
  );
});

it("keeps a pool that is larger than ten, unless a size is given", () => {
  const scan = many("a", 14);
  const text = scan.map(({ model }) => `${model}\n`).join("");
  expect(planRefresh(text, scan).removed).toHaveLength(0);
  expect(planRefresh(text, scan, { size: 8 }).removed).toHaveLength(6);
});

it("does not shrink to a size by dropping what works for what is benched", () => {
  const scan = [failing("a/limited", "rate-limit"), good("a/fast"), good("a/slow", { latencyMs: 900 })];
  expect(planRefresh("a/limited\na/slow\na/fast\n", scan, { size: 1 }).text).toBe(
    "a/limited\na/fast\n# --- fallback ---\na/slow # spare\n",
  );
});

it("writes the five next best as spares, and later promotes, drops and replaces them", () => {
  const scan = Array.from({ length: 9 }, (_, n) => good(`a/${n}`, { latencyMs: 100 * n }));
  const first = planRefresh("[fallback]\r\nl/mine\r\n", scan, { size: 2 });
  expect(first).toMatchObject({ added: ["a/0", "a/1"], spares: ["a/2", "a/3", "a/4", "a/5", "a/6"] });

  const gone = ["a/0", "a/4", "l/mine"].map((model) => failing(model, "model-gone"));
  const second = planRefresh(first.text, [...scan, ...gone, failing("a/5", "quota")], { size: 2 });
  expect(second.text.replaceAll(" 2 ceil:4", "").split("\r\n")).toEqual([
    ..."a/1 a/2 [fallback] l/mine".split(" "),
    ...[3, 5, 6, 7, 8].map((n) => `a/${n} # spare`),
    "",
  ]);
});

it("refuses a pool that is invalid or under half its size", () => {
  const gone = (count: number) =>
    planRefresh(
      "a/0\na/1\na/2\na/3\n",
      many("a", count).map(({ model }) => failing(model, "model-gone")),
    );
  expect(gone(2).refusal).toBeUndefined();
  expect(gone(3).refusal).toBe("the pool would shrink from 4 slots to 1");
  expect(planRefresh("a/0 ceil:x\n", []).refusal).toContain("invalid");
});

it("changes nothing at a second refresh from the same scan", async () => {
  const model = fc.tuple(fc.constantFrom("a", "b", "c"), fc.nat(7)).map((parts) => parts.join("/"));
  const result = fc.oneof(
    {
      weight: 5,
      arbitrary: fc
        .tuple(model, fc.record({ latencyMs: fc.nat(20_000), tools: fc.boolean() }))
        .map((args) => good(...args)),
    },
    fc
      .tuple(model, fc.constantFrom<FailureKind>("quota", "model-gone", "auth", "bad-request"))
      .map((args) => failing(...args)),
  );
  const scans = fc.uniqueArray(result, { selector: (each) => each.model, maxLength: 24, size: "max" });
  const policies = fc.record({
    size: fc.option(fc.integer({ min: 1, max: 8 }), { nil: undefined }),
    named: fc.subarray(["a/1", "b/*"]),
  });
  await fc.assert(
    fc.property(fc.uniqueArray(model, { maxLength: 14 }), scans, policies, (members, scan, policy) => {
      const { text } = planRefresh(members.join("\n"), scan, policy);
      expect(parsePool(text).problems).toEqual([]);
      expect(planRefresh(text, scan, policy).text).toBe(text);
    }),
    { numRuns: 300 },
  );
});
