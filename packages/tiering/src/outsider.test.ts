import { expect, it } from "vitest";
import { chooseTier, classifyRisk, estimateCost, estimateDetection, recommendLadder } from "./index.ts";

const request = { ladder: ["fast", "deep"], role: { start: "fast", upTo: "deep" }, risk: "standard" };
const steps = [{ step: "build", prices: [{ input: 1, output: 2 }] }];
const outcome = { task: "t", model: "m", solved: true, cost: 1 };

it("judges a task that has only a prompt, and takes the answer spread into a request", () => {
  const judged = classifyRisk({ prompt: "Mend it." });
  expect(judged).toMatchObject({ risk: "standard", signals: { reasons: ["2 words (-1)"] } });
  expect(chooseTier({ ...request, ...judged })).toMatchObject({ tier: "fast" });
});

it.each([
  [
    'risk must be "low", "standard" or "high", not "medium"',
    () => chooseTier({ ...request, risk: "medium" }),
  ],
  ["risk must be", () => estimateCost({ steps, risk: "medium" })],
  ["failures must be", () => chooseTier({ ...request, failures: "1" })],
  ["failures must be a whole", () => chooseTier({ ...request, failures: 0.5 })],
  ['no option "failed". Write failures', () => chooseTier({ ...request, failed: 1 })],
  ['no option "upto". Write upTo', () => chooseTier({ ...request, role: { start: "fast", upto: "deep" } })],
  ["role.start must be", () => chooseTier({ ...request, role: { upTo: "deep" } })],
  ["ladder[0] must be", () => chooseTier({ ...request, ladder: [{ name: "fast" }] })],
  ["declared must be", () => chooseTier({ ...request, declared: null })],
  ["not this Promise", () => chooseTier({ ...request, unusable: async () => undefined })],
  ["prompt must be", () => classifyRisk("Mend it.")],
  ["labels[0] must be", () => classifyRisk({ prompt: "", labels: [{ name: "risk:high" }] })],
  ["sensitive must be", () => classifyRisk({ prompt: "", sensitive: false })],
  ["The output price in steps[0]", () => estimateCost({ steps: [{ prices: [{ input: 1 }] }], risk: "low" })],
  ["pastCosts[1] must be", () => estimateCost({ steps, risk: "low", pastCosts: [1, undefined] })],
  [
    "outcomes[0].solved must be",
    () => recommendLadder([{ ...outcome, solved: undefined }], { maxCostPerTask: 1 }),
  ],
  [
    "outcomes[0].task must be",
    () => recommendLadder([{ ...outcome, task: undefined }], { maxCostPerTask: 1 }),
  ],
  ["missed must be", () => estimateDetection({ caught: 1, accepted: 1 })],
])("a mistake is named: %s", (message, mistake) => {
  expect(mistake).toThrow(message);
});

it.each([
  ["no record", { caught: 0, missed: 0, accepted: 0 }, 0.19],
  ["catches, while nobody looks at what passed", { caught: 50, missed: 0, accepted: 0, unjudged: 80 }, 0.19],
  ["one catch", { caught: 1, missed: 0, accepted: 5 }, 0.26],
  ["only misses", { caught: 0, missed: 10, accepted: 5 }, 0.095],
  ["a long record", { caught: 800, missed: 200, accepted: 2000 }, 0.79],
  ["the same, with a tenth looked at", { caught: 800, missed: 20, accepted: 200, unjudged: 1980 }, 0.745],
])("estimates detection from %s", (_, record, detection) => {
  expect(estimateDetection(record).detection).toBeCloseTo(detection, 2);
});

it("does not count on checks that nobody has measured", () => {
  const outcomes = Array.from({ length: 40 }, (_, task) => [
    { task: `${task}`, model: "cheap", solved: task % 2 === 0, cost: 0.01 },
    { task: `${task}`, model: "strong", solved: true, cost: 1 },
  ]).flat();
  expect(recommendLadder(outcomes, { maxCostPerTask: 2 }).models).toEqual(["strong"]);
  expect(recommendLadder(outcomes, { maxCostPerTask: 2, detection: 1 }).models).toEqual(["cheap", "strong"]);
});
