import { expect, it } from "vitest";
import { type CostRequest, estimateCost } from "./estimate-cost.ts";

const price = { input: 1, output: 10 };
const estimate = (more: Partial<CostRequest>) =>
  estimateCost({ steps: [{ step: "build", prices: [price] }], risk: "standard", ...more });

it("adds up the steps at their prices, scaled by risk", () => {
  expect(estimate({})).toEqual({ low: 0.24, typical: 0.72, high: 2.16, basis: "prices" });
  expect(estimate({ risk: "high" }).typical).toBeCloseTo(1.44);
  const steps = [
    { step: "build", prices: [{ ...price, cacheRead: 0.1 }] },
    { step: "review", prices: [price] },
    { step: "plan", prices: [] },
  ];
  expect(estimate({ steps }).typical).toBeCloseTo(0.225 + 0.065);
});

it("spans the cheapest and the dearest model that may answer", () => {
  const steps = [{ step: "build", prices: [price, { input: 0, output: 0 }] }];
  expect(estimate({ steps })).toMatchObject({ low: 0, typical: 0.36, high: 2.16 });
});

it("goes by past runs once there are five, and by the latest of them", () => {
  expect(estimate({ pastCosts: [1, 2, 3, 4] }).basis).toBe("prices");
  expect(estimate({ pastCosts: [5, 1, 2, 3, 4] })).toEqual({ low: 1, typical: 3, high: 5, basis: "history" });
  expect(estimate({ pastCosts: [...Array(50).fill(9), ...Array(50).fill(1)] }).typical).toBe(1);
});

it("never exceeds what a run may spend", () => {
  expect(estimate({ runSpend: 0.5 })).toMatchObject({ low: 0.24, typical: 0.5, high: 0.5 });
});
