import * as fc from "fast-check";
import { expect, it } from "vitest";
import { onBothDatabases } from "./both-databases.ts";

const [MINUTE, DAY, START] = [60_000, 86_400_000, Date.UTC(2027, 0, 1)];

const call = fc.record({
  // An id that comes again is a late settlement, which replaces the earlier charge.
  id: fc.nat(60),
  afterMs: fc.nat(90 * MINUTE),
  model: fc.constantFrom("a/large", "a/small"),
  repo: fc.constantFrom("shop", "site"),
  issue: fc.option(fc.integer({ min: 1, max: 12 }), { nil: undefined }),
  cost: fc.integer({ min: 1, max: 4000 }).map((part) => part / 1024),
  estimated: fc.boolean(),
});

const sums = (calls, keyOf) =>
  Object.fromEntries(
    [...Map.groupBy(calls, keyOf)].map(([key, own]) => [key, own.reduce((sum, { cost }) => sum + cost, 0)]),
  );

onBothDatabases("the running sums", ({ open }) => {
  it("agree with the calls themselves, from any moment and in any zone", async () => {
    let now = START;
    const { spend } = await open({ clock: () => now });
    const paid = new Map();
    for (const each of await fc.sample(call, { seed: 7, numRuns: 80 })) {
      now += each.afterMs;
      const { id, model, repo, issue, cost, estimated } = { ...each, ...paid.get(each.id), cost: each.cost };
      const reservation = {
        id: `r${id}`,
        model,
        budgets: [],
        owner: { repo, issue, run: { id: `run-${id % 2}` } },
      };
      const tokens = { input: 10, cachedInput: 0, cacheWrite: 0, output: 1, reasoning: 0 };
      await spend.commit({ settle: [{ reservation, billed: { tokens, cost, estimated } }], reserve: [] });
      paid.set(id, { id, model, repo, issue, cost, estimated, at: now });
    }
    const nameOf = ({ repo, issue }) => `${repo}#${issue ?? ""}`;

    for (const since of [0, START + DAY, START + DAY + 7 * MINUTE, now - 300 * MINUTE]) {
      const calls = [...paid.values()].filter(({ at }) => at >= since);
      const models = await spend.byModel({ since });
      expect(sums(models, ({ model }) => model)).toEqual(sums(calls, ({ model }) => model));
      expect(models.reduce((sum, { input }) => sum + input, 0)).toBe(10 * calls.length);

      const all = await spend.dearestIssues({ since, limit: 100 });
      expect(sums(all.issues, nameOf)).toEqual(sums(calls, nameOf));
      const costs = Object.values(sums(calls, nameOf)).sort((a, b) => b - a);
      const { issues, count } = await spend.dearestIssues({ since, limit: 3 });
      expect([issues.map(({ cost }) => cost), count]).toEqual([costs.slice(0, 3), costs.length]);
    }
    for (const offsetMinutes of [0, 345, -481]) {
      const offset = offsetMinutes * MINUTE;
      expect(sums(await spend.byDay({ since: 0, offsetMinutes }), ({ day }) => day)).toEqual(
        sums([...paid.values()], ({ at }) => Math.floor((at + offset) / DAY) * DAY - offset),
      );
    }
    const own = [...paid.values()].filter(({ issue }) => issue === 1);
    expect(sums(await spend.ofIssues([1]), nameOf)).toEqual(sums(own, nameOf));
  });
});
