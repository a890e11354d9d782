import * as fc from "fast-check";
import { expect, it } from "vitest";
import { judgeReservations } from "./judge-reservations.ts";

const cents = (max) => fc.integer({ min: 1, max });
const step = fc.oneof(fc.record({ least: cents(20), more: cents(400), share: cents(100) }), fc.nat());

it("lets no order of calls and settlements pass a budget or a ceiling, and refuses no call that can be paid", () => {
  fc.assert(
    fc.property(
      cents(600),
      cents(5),
      fc.boolean(),
      fc.array(step, { minLength: 40 }),
      (limit, ceiling, daily, steps) => {
        const open = [];
        let spent = 0;
        for (const next of steps) {
          if (typeof next === "number") {
            spent += open.splice(next % (open.length || 1), 1)[0]?.cost ?? 0;
            continue;
          }
          const { least, more, share } = next;
          const limits = daily ? { budgets: [], dailySpend: limit } : { budgets: [{ account: "x", limit }] };
          const [{ kind, amount }] = judgeReservations(
            [{ model: "m", ceiling, least, amount: least + more, owner: {}, ...limits }],
            {
              inFlight: open.map(({ amount }) => ({ model: "m", accounts: ["x"], calls: 1, amount })),
              daySpent: spent,
              accountsSpent: new Map([["x", spent]]),
              epochs: new Map(),
            },
          );
          expect(kind.endsWith("spent")).toBe(limit - spent < least - 1e-9);
          if (open.length === 0) expect(kind).toMatch(/reserved|spent/);
          if (kind !== "reserved") continue;
          open.push({ amount, cost: (amount * share) / 100 });
          expect(open.length).toBeLessThanOrEqual(ceiling);
          expect(open.reduce((sum, call) => sum + call.amount, spent)).toBeLessThan(limit + 1e-6);
        }
      },
    ),
  );
});
