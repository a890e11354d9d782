// A replay: no model runs. Ladders are fitted on half of the recorded tasks and scored on the other half.
import { readFileSync } from "node:fs";
import { dataSet } from "@nightloom/testkit";
import { estimateDetection, type Outcome, recommendLadder } from "@nightloom/tiering";
import { figure, target } from "./report.ts";

type Task = { id: string; runs: Record<string, { resolved: boolean; cost: number }> };
type Score = { solved: number; cost: number };

const SPLITS = 200;
const MAX_COST = 0.2;
const MATCH_SPLITS = 20;
const MATCH_STEPS = 7;
const USUAL_DETECTION = estimateDetection({ caught: 0, missed: 0, accepted: 0 }).detection;

let seed = 20_261_225;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const dollars = (amount: number): string => `$${amount.toFixed(3)}`;

function spread(values: number[], show: (value: number) => string): string {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number) => show(sorted[Math.floor(share * sorted.length)] as number);
  return `mean ${show(mean(values))}, 5th to 95th percentile ${at(0.05)} to ${at(0.95)}`;
}

function replay(models: string[], tasks: Task[], detection: number): Score {
  let [solved, cost] = [0, 0];
  for (const { runs } of tasks) {
    let reached = 1;
    for (const run of models.flatMap((model) => runs[model] ?? [])) {
      cost += reached * run.cost;
      solved += run.resolved ? reached : 0;
      reached *= run.resolved ? 0 : detection;
    }
  }
  return { solved: solved / tasks.length, cost: cost / tasks.length };
}

function bestModel(tasks: Task[]): string {
  const models = Object.keys(tasks[0]?.runs ?? {});
  const solved = new Map(models.map((model) => [model, replay([model], tasks, 1).solved]));
  return models.reduce((best, model) => ((solved.get(model) ?? 0) > (solved.get(best) ?? 0) ? model : best));
}

function outcomesOf({ id, runs }: Task): Outcome[] {
  return Object.entries(runs).map(([model, run]) => ({
    task: id,
    model,
    solved: run.resolved,
    cost: run.cost,
  }));
}

/** The rows are sorted by repository, so the first and last halves also show a change in the kind of task. */
function reportFixedHalves(tasks: Task[], best: string): void {
  const halves: Record<string, (row: number) => boolean> = {
    "even rows": (row) => row % 2 === 0,
    "odd rows": (row) => row % 2 === 1,
    "first half": (row) => row < tasks.length / 2,
    "last half": (row) => row >= tasks.length / 2,
  };
  console.log("Full detection, fixed halves: the ladder, against the best model of all tasks");
  for (const [name, isFitted] of Object.entries(halves)) {
    const outcomes = tasks.filter((_, row) => isFitted(row)).flatMap(outcomesOf);
    const scored = tasks.filter((_, row) => !isFitted(row));
    const { models } = recommendLadder(outcomes, { maxCostPerTask: MAX_COST, detection: 1 });
    const scores = [models, [best]].map((ladder) => replay(ladder, scored, 1));
    const shown = scores.map(({ solved, cost }) => `${percent(solved)} at ${dollars(cost)}`);
    figure(`fitted on the ${name}`, shown.join(", against "));
  }
}

function split(tasks: Task[]): { fitted: Task[]; scored: Task[] } {
  const shuffled = tasks.map((task) => ({ task, key: random() })).sort((a, b) => a.key - b.key);
  const fitted = shuffled.map(({ task }) => task);
  const scored = fitted.splice(tasks.length / 2);
  return { fitted, scored };
}

function trial(tasks: Task[], detection: number, keptShare: number) {
  const { fitted, scored } = split(tasks);
  const outcomes = fitted.flatMap(outcomesOf).filter(() => random() < keptShare);
  const advice = recommendLadder(outcomes, { maxCostPerTask: MAX_COST, detection });
  return { advice, fitted, scored, ladder: replay(advice.models, scored, detection) };
}

function report(name: string, tasks: Task[], splits: number, detection: number, keptShare = 1): number {
  const trials = Array.from({ length: splits }, () => trial(tasks, detection, keptShare));
  const share = (met: (each: (typeof trials)[number]) => boolean) => trials.filter(met).length / splits;
  const beats = (rival: (each: (typeof trials)[number]) => string) =>
    share((each) => {
      const single = replay([rival(each)], each.scored, 1);
      return each.ladder.solved >= single.solved && each.ladder.cost <= single.cost / 3;
    });
  const best = bestModel(tasks);
  const met = beats(() => best);
  console.log(`${name}, ${splits} random halves`);
  figure(
    "solved",
    spread(
      trials.map(({ ladder }) => ladder.solved),
      percent,
    ),
  );
  figure(
    "cost a task",
    spread(
      trials.map(({ ladder }) => ladder.cost),
      dollars,
    ),
  );
  figure("solved, as the advice expected", percent(mean(trials.map(({ advice }) => advice.solveRate))));
  figure(`halves within ${dollars(MAX_COST)}`, percent(share(({ ladder }) => ladder.cost <= MAX_COST)));
  console.log("  halves where it solves as many, at a third of the cost or less, as the best model");
  figure("  of all tasks", percent(met));
  figure("  of the fitted half", percent(beats(({ fitted }) => bestModel(fitted))));
  figure("  of the scored half, in hindsight", percent(beats(({ scored }) => bestModel(scored))));
  return met;
}

/** The cheapest advice that, on the tasks it is fitted on, solves as many as `best`. */
function cheapestMatch(fitted: Task[], best: string, detection: number): string[] {
  const outcomes = fitted.flatMap(outcomesOf);
  const single = replay([best], fitted, 1);
  let [low, high, models] = [0, single.cost, [best]];
  for (let step = 0; step < MATCH_STEPS; step++) {
    const maxCostPerTask = (low + high) / 2;
    const advice = recommendLadder(outcomes, { maxCostPerTask, detection });
    if (advice.solveRate < single.solved) low = maxCostPerTask;
    else [high, models] = [maxCostPerTask, advice.models];
  }
  return models;
}

/** Both ends: what it costs to match the best model when checks catch every failure, and when they catch few. */
function reportMatching(name: string, tasks: Task[]): void {
  const best = bestModel(tasks);
  const single = replay([best], tasks, 1);
  console.log(`Matching the best model, ${name}, ${MATCH_SPLITS} random halves`);
  figure("best single model", `${best}, ${percent(single.solved)} at ${dollars(single.cost)} a task`);
  const splits = Array.from({ length: MATCH_SPLITS }, () => split(tasks));
  for (const detection of [1, USUAL_DETECTION]) {
    const scores = splits.map(({ fitted, scored }) => ({
      ...replay(cheapestMatch(fitted, best, detection), scored, detection),
      single: replay([best], scored, 1).solved,
    }));
    const average = (key: "solved" | "cost" | "single") => mean(scores.map((score) => score[key]));
    const found = `${percent(average("solved"))} at ${dollars(average("cost"))}`;
    figure(`${percent(detection)} of failures caught`, `${found}, against ${percent(average("single"))}`);
  }
}

/** A run with no result counts as failed, and one with no cost as its model's average. */
function readTasks(path: string): Task[] {
  type Recorded = { id: string; runs: Record<string, { resolved: boolean | null; cost: number | null }> };
  const lines = readFileSync(path, "utf8").trim().split("\n");
  const recorded = lines.map((line) => JSON.parse(line) as Recorded);
  const usualCost = (model: string) => mean(recorded.flatMap(({ runs }) => runs[model]?.cost ?? []));
  return recorded.map(({ id, runs }) => {
    const whole = Object.entries(runs).map(([model, { resolved, cost }]) => [
      model,
      { resolved: resolved === true, cost: cost ?? usualCost(model) },
    ]);
    return { id, runs: Object.fromEntries(whole) };
  });
}

function without(model: string, tasks: Task[]): Task[] {
  return tasks.map(({ id, runs: { [model]: _, ...runs } }) => ({ id, runs }));
}

const recent = dataSet("task-outcomes-2026.jsonl");
if (recent.absent) figure("skipped", recent.note);
else {
  const tasks = readTasks(recent.path);
  // One model is 12 points ahead of the rest, and would decide the figures alone.
  reportMatching("2026 without its best model", without(bestModel(tasks), tasks));
  reportMatching("2026", tasks);
}

const earlier = dataSet("task-outcomes.jsonl");
if (earlier.absent) figure("skipped", earlier.note);
else {
  const tasks = readTasks(earlier.path);
  reportMatching("2025", tasks);
  console.log(`Within ${dollars(MAX_COST)} a task, 2025`);
  const met = report("Full detection", tasks, SPLITS, 1);
  target("share of halves that meet the target", met, { atLeast: 0.5 });
  reportFixedHalves(tasks, bestModel(tasks));
  report("19% detection", tasks, SPLITS, USUAL_DETECTION);
  report("Full detection, fitted on a random fifth of the outcomes", tasks, SPLITS / 4, 1, 0.2);
}
