import { readFileSync } from "node:fs";
import { dataSet } from "@nightloom/testkit";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Outcome } from "./history.ts";
import { recommendLadder } from "./recommend-ladder.ts";

/** A model's tries at the first `tasks` tasks. */
const tries = (model: string, cost: number, tasks: number, solves: (task: number) => boolean): Outcome[] =>
  Array.from({ length: tasks }, (_, task) => ({ task: `${task}`, model, solved: solves(task), cost }));

const cheap = tries("cheap", 0.01, 100, (task) => task < 60);
const strong = tries("strong", 0.3, 100, (task) => task < 90);
const full = { maxCostPerTask: 0.2, detection: 1 };

function replay(models: string[], outcomes: Outcome[], detection: number) {
  const tasks = [...Map.groupBy(outcomes, ({ task }) => task).values()];
  let [solveRate, costPerTask] = [0, 0];
  for (const own of tasks) {
    let reached = 1 / tasks.length;
    for (const { solved, cost } of models.flatMap((name) => own.filter(({ model }) => model === name))) {
      costPerTask += reached * cost;
      solveRate += solved ? reached : 0;
      reached *= solved ? 0 : detection;
    }
  }
  return { solveRate, costPerTask };
}

it.each([
  [full, ["cheap", "strong"], 0.9, 0.13],
  [{ maxCostPerTask: 0.13, detection: 1 }, ["cheap", "strong"], 0.9, 0.13],
  [{ maxCostPerTask: 0.1, detection: 1 }, ["cheap"], 0.6, 0.01],
  [{ maxCostPerTask: 0.2, detection: 0.5 }, ["cheap", "strong"], 0.75, 0.07],
  [{ maxCostPerTask: 1, detection: 0.5 }, ["strong"], 0.9, 0.3],
  [{ maxCostPerTask: 0.2, detection: 0 }, ["cheap"], 0.6, 0.01],
  [{ maxCostPerTask: Number.POSITIVE_INFINITY, detection: 1 }, ["cheap", "strong"], 0.9, 0.13],
])("with %j recommends %j", (options, models, solveRate, costPerTask) => {
  expect(recommendLadder([...cheap, ...strong], options)).toEqual({
    models,
    solveRate: expect.closeTo(solveRate),
    costPerTask: expect.closeTo(costPerTask),
    enough: true,
    notes: [],
  });
});

it("spends what is allowed on a rung that solves a little more", () => {
  const last = tries("last", 0.4, 100, (task) => task === 99);
  const { models } = recommendLadder([...cheap, ...last], {
    ...full,
    maxCostPerTask: 0.25,
  });
  expect(models).toEqual(["cheap", "last"]);
});

it("passes over a slight gain that would probably go over the cost on new tasks", () => {
  const last = tries("last", 0.47, 100, (task) => task === 99);
  expect(recommendLadder([...cheap, ...last], full).models).toEqual(["cheap"]);
});

it("says so when nothing fits the cost, and uses a free model when nothing may be spent", () => {
  expect(recommendLadder(strong, full)).toMatchObject({ models: [], solveRate: 0, costPerTask: 0 });
  expect(recommendLadder(strong, full).notes).toContain("No model solved anything within $0.2 a task.");
  const free = tries("free", 0, 100, (task) => task < 5);
  expect(recommendLadder([...free, ...cheap], { ...full, maxCostPerTask: 0 }).models).toEqual(["free"]);
});

it("refuses options and costs that mean nothing", () => {
  expect(() => recommendLadder(cheap, { ...full, detection: 50 })).toThrow("a share from 0 to 1");
  expect(() => recommendLadder(cheap, { ...full, maxCostPerTask: Number.NaN })).toThrow("give dollars");
  expect(() => recommendLadder(tries("m", -1, 1, Boolean), full)).toThrow("The cost of m on 0 is -1");
});

describe("on sparse history", () => {
  it.each([
    ["none", []],
    ["a few tasks", [...cheap, ...strong].filter(({ task }) => Number(task) % 10 === 0)],
    ["one model", cheap],
  ])("says that %s is too little", (_, outcomes) => {
    const { enough, notes } = recommendLadder(outcomes, full);
    expect([enough, notes[0]]).toEqual([false, expect.stringContaining("too little history")]);
  });

  it("does not trust a model that was lucky twice", () => {
    const advice = recommendLadder([...cheap, ...strong, ...tries("lucky", 0, 2, () => true)], full);
    expect(advice).toMatchObject({
      models: ["cheap", "strong"],
      notes: ["Left out for too few tries: lucky."],
    });
  });

  it("does not take a model for weak because it only got what a cheaper one failed", () => {
    const escalated = [...cheap, ...strong.slice(60)];
    expect(recommendLadder(escalated, full)).toMatchObject({
      models: ["cheap", "strong"],
      solveRate: expect.closeTo(0.9),
      costPerTask: expect.closeTo(0.13),
    });
    expect(recommendLadder(escalated, { maxCostPerTask: 1, detection: 0 }).solveRate).toBeGreaterThan(0.85);
  });

  it("counts an untried task as neither failed nor free, nor as a fresh chance", () => {
    const apart = [
      ...cheap.filter((_, task) => task % 2 === 0),
      ...strong.filter((_, task) => task % 2 === 1),
    ];
    const { models, solveRate, costPerTask } = recommendLadder(apart, full);
    expect(models).toEqual(["cheap", "strong"]);
    expect(costPerTask).toBeCloseTo(0.13, 1);
    expect(solveRate).toBeGreaterThan(0.85);
    expect(solveRate).toBeLessThan(1 - 0.4 * 0.1 - 0.02);
  });

  it("averages a model's repeated tries at one task", () => {
    const twice = [...tries("m", 0.1, 40, () => true), ...tries("m", 0.2, 40, () => false)];
    expect(recommendLadder(twice, full)).toMatchObject({
      solveRate: expect.closeTo(0.5),
      costPerTask: expect.closeTo(0.15),
    });
  });
});

it("keeps within the cost, reports what a replay gives, and ignores the order of the outcomes", async () => {
  const cell = fc.record({ solved: fc.boolean(), cost: fc.nat(40).map((cents) => cents / 100) });
  const models = ["constructor", "__proto__", "c"];
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(cell, cell, cell), { minLength: 1 }),
      fc.constantFrom(0, 0.5, 1),
      (rows, detection) => {
        const outcomes = rows.flatMap((row, task) =>
          row.map((each, at) => ({ task: `${task}`, model: `${models[at]}`, ...each })),
        );
        const options = { maxCostPerTask: 0.25, detection };
        const advice = recommendLadder(outcomes, options);
        const { solveRate, costPerTask } = replay(advice.models, outcomes, detection);
        expect(advice).toMatchObject({
          solveRate: expect.closeTo(solveRate, 9),
          costPerTask: expect.closeTo(costPerTask, 9),
        });
        expect(costPerTask).toBeLessThan(0.25 + 1e-9);
        expect(recommendLadder(outcomes.toReversed(), options)).toEqual(advice);
      },
    ),
  );
});

const data = dataSet("task-outcomes.jsonl");
describe.skipIf(data.absent)(`replayed on recorded tasks ${data.note}`, () => {
  it("solves as many as the best model, at a third of its cost, on most halves that it was not fitted on", async () => {
    const tasks: Outcome[][] = readFileSync(data.path, "utf8")
      .trim()
      .split("\n")
      .map(
        (line) =>
          JSON.parse(line) as { id: string; runs: Record<string, { resolved: boolean; cost: number }> },
      )
      .map(({ id, runs }) =>
        Object.entries(runs).map(([model, run]) => ({
          task: id,
          model,
          solved: run.resolved,
          cost: run.cost,
        })),
      );
    const all = tasks.flat();
    const solved = [
      ...Map.groupBy(
        all.filter((each) => each.solved),
        ({ model }) => model,
      ),
    ];
    const best = solved.reduce((a, b) => (b[1].length > a[1].length ? b : a))[0];
    const halves = await fc.sample(fc.shuffledSubarray(tasks, { minLength: tasks.length }), {
      numRuns: 30,
      seed: 1,
    });
    const met = halves.filter((shuffled) => {
      const [fitted, scored] = [shuffled.slice(0, 250).flat(), shuffled.slice(250).flat()];
      const ladder = replay(recommendLadder(fitted, full).models, scored, 1);
      const single = replay([best], scored, 1);
      return ladder.solveRate >= single.solveRate - 1e-9 && ladder.costPerTask <= single.costPerTask / 3;
    });
    expect(met.length).toBeGreaterThan(halves.length / 2);
  });
});
