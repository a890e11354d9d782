import * as fc from "fast-check";
import { expect, it } from "vitest";
import { judgeReservations } from "./judge-reservations.ts";

const cents = (max) => fc.integer({ min: 1, max });
const step = fc.oneof(fc.record({ amount: cents(60), share: cents(100) }), fc.nat());

it("lets no order of calls and settlements pass a budget by more than one reply, or pass a ceiling", async () => {
  await fc.assert(
    fc.property(
      cents(200),
      cents(5),
      fc.boolean(),
      fc.array(step, { minLength: 40 }),
      (limit, ceiling, daily, steps) => {
        const open = [];
        let spent = 0;
        let lastCost = 0;
        for (const next of steps) {
          if (typeof next === "number") {
            spent += open.splice(next % (open.length || 1), 1)[0]?.cost ?? 0;
            continue;
          }
          const limits = daily ? { budgets: [], dailySpend: limit } : { budgets: [{ account: "x", limit }] };
          const [{ kind }] = judgeReservations(
            [{ model: "m", ceiling, amount: next.amount, owner: {}, ...limits }],
            {
              inFlight: open.map(({ amount }) => ({ model: "m", accounts: ["x"], calls: 1, amount })),
              daySpent: spent,
              accountsSpent: new Map([["x", spent]]),
              epochs: new Map(),
            },
          );
          if (open.length === 0) expect(kind === "reserved").toBe(spent < limit - 1e-9);
          if (kind !== "reserved") continue;
          lastCost = (next.amount * next.share) / 100;
          open.push({ amount: next.amount, cost: lastCost });
          expect(open.length).toBeLessThanOrEqual(ceiling);
        }
        expect(open.reduce((sum, { cost }) => sum + cost, spent)).toBeLessThan(limit + lastCost);
      },
    ),
  );
});
