import { checkAmount, checkList, checkRisk } from "./bad-input.ts";
import type { Risk } from "./classify-risk.ts";

/** US dollars for a million tokens. */
export type Price = { input: number; output: number; cacheRead?: number };

/** One paid step of a chain. Give a review once for each seat. */
export type PaidStep = {
  /** `build`, `review`, `plan` and so on. A name that is not known counts as `build`. */
  step: string;
  /** The price of each model that may answer. */
  prices: readonly Price[];
};

/** What a run's cost is estimated from. */
export type CostRequest = {
  steps: readonly PaidStep[];
  risk: Risk;
  /** What finished runs like this one cost: the same repository, chain and models, oldest first. */
  pastCosts?: readonly number[];
  /** No run spends more than this. */
  runSpend?: number;
};

/** US dollars. `typical` is the figure to budget with. */
export type CostRange = { low: number; typical: number; high: number; basis: "history" | "prices" };

/** Rough tokens for a step at standard risk. An agent sends its conversation again each turn, as `repeated`. */
type Tokens = { fresh: number; repeated: number; output: number };

const BUILDING: Tokens = { fresh: 50_000, repeated: 550_000, output: 12_000 };
const READING: Tokens = { fresh: 30_000, repeated: 170_000, output: 4_000 };
const TOKENS = new Map<string, Tokens>([
  ["scout", READING],
  ["plan", READING],
  ["refine", READING],
  ["document", READING],
  ["review", { fresh: 25_000, repeated: 0, output: 4_000 }],
]);

const SIZE = { low: 0.5, standard: 1, high: 2 };
const SPREAD = 3;
const FEWEST_RUNS = 5;
const LATEST_RUNS = 50;

const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

function fromHistory(costs: number[]): CostRange {
  const sorted = costs.toSorted((a, b) => a - b);
  const tenth = Math.floor(sorted.length / 10);
  const typical = mean(sorted);
  const [low, high] = [
    Math.min(typical, sorted[tenth] as number),
    Math.max(typical, sorted.at(-1 - tenth) as number),
  ];
  return { low, typical, high, basis: "history" };
}

function fromPrices({ steps, risk }: CostRequest): CostRange {
  const range: CostRange = { low: 0, typical: 0, high: 0, basis: "prices" };
  for (const { step, prices } of steps) {
    if (prices.length === 0) continue;
    const { fresh, repeated, output } = TOKENS.get(step) ?? BUILDING;
    const costs = prices.map(
      (price) =>
        (SIZE[risk] *
          (fresh * price.input + repeated * (price.cacheRead ?? price.input) + output * price.output)) /
        1e6,
    );
    range.low += Math.min(...costs) / SPREAD;
    range.typical += mean(costs);
    range.high += Math.max(...costs) * SPREAD;
  }
  return range;
}

function check({ steps, risk, pastCosts = [], runSpend = 0 }: CostRequest): void {
  checkRisk(risk);
  checkAmount("runSpend", runSpend);
  checkList("pastCosts", pastCosts);
  for (const [at, cost] of pastCosts.entries()) checkAmount(`pastCosts[${at}]`, cost);
  checkList("steps", steps);
  for (const [at, { prices }] of steps.entries()) {
    checkList(`steps[${at}].prices`, prices);
    for (const { input, output, cacheRead = 0 } of prices) {
      for (const [name, price] of Object.entries({ input, output, cacheRead })) {
        checkAmount(`The ${name} price in steps[${at}]`, price);
      }
    }
  }
}

/** Estimates what a run will cost: from past runs once there are five, and from prices until then. */
export function estimateCost(request: CostRequest): CostRange {
  check(request);
  const { pastCosts = [], runSpend = Number.POSITIVE_INFINITY } = request;
  const { low, typical, high, basis } =
    pastCosts.length >= FEWEST_RUNS ? fromHistory(pastCosts.slice(-LATEST_RUNS)) : fromPrices(request);
  return {
    low: Math.min(low, runSpend),
    typical: Math.min(typical, runSpend),
    high: Math.min(high, runSpend),
    basis,
  };
}
