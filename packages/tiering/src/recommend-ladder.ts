import { BadInputError, checkKeys, checkList, checkText, wrong } from "./bad-input.ts";
import { USUAL_DETECTION } from "./estimate-detection.ts";
import { fillGaps } from "./fill-gaps.ts";
import { type History, type Outcome, readHistory } from "./history.ts";
import { type Candidate, costDeviation, searchLadders } from "./search-ladders.ts";

/** What a ladder may cost, and how well failures are noticed. */
export type LadderOptions = {
  /** US dollars, on average. */
  maxCostPerTask: number;
  /**
   * The share of failures that checks catch, from 0 to 1. Only a caught failure reaches the next rung.
   * Left out: 0.19. `estimateDetection` gives your own.
   */
  detection?: number;
};

/** Models to try in order, and how they would have done on the history that they were chosen from. */
export type LadderAdvice = {
  /** Empty when no model solves anything within the cost. */
  models: string[];
  solveRate: number;
  costPerTask: number;
  /** False when the history is too thin for the advice to be more than a guess. */
  enough: boolean;
  /** What the reader should know about the advice, in sentences. */
  notes: string[];
};

const ENOUGH_TASKS = 30;
const ENOUGH_TRIES = 10;

// A ladder that only just fits the cost may owe that to luck. So one that is sure to go over it on new tasks
// must solve this much more.
const OVERRUN_MUST_ADD = 0.1;

/** A gain in solve rate that is no reason to pay more. */
const NEGLIGIBLE = 1e-4;

function check(outcomes: readonly Outcome[], { maxCostPerTask, detection }: Required<LadderOptions>): void {
  if (!(detection >= 0 && detection <= 1)) {
    throw new BadInputError(`detection is ${detection}; give a share from 0 to 1, such as 0.5.`);
  }
  if (!(maxCostPerTask >= 0)) {
    throw new BadInputError(`maxCostPerTask is ${maxCostPerTask}; give dollars, such as 0.2.`);
  }
  checkList("outcomes", outcomes);
  for (const [at, { task, model, solved }] of outcomes.entries()) {
    if (task === undefined) wrong(`outcomes[${at}].task`, task, "the task's id");
    checkText(`outcomes[${at}].model`, model);
    if (!(Number(solved) >= 0 && Number(solved) <= 1) || solved === null)
      wrong(`outcomes[${at}].solved`, solved, "true or false");
  }
  const bad = outcomes.find(({ cost }) => !(Number.isFinite(cost) && cost >= 0));
  if (bad) {
    throw new BadInputError(
      `The cost of ${bad.model} on ${bad.task} is ${bad.cost}; give dollars, 0 or more.`,
    );
  }
}

/** Leaves out the models that had too few tries to be compared with the others. */
function wellTried({ tasks, records }: History): History {
  const most = records.reduce((count, { results }) => Math.max(count, results.size), 0);
  return {
    tasks,
    records: records.filter(({ results }) => results.size >= Math.min(ENOUGH_TRIES, most / 4)),
  };
}

function choose(
  history: History,
  { maxCostPerTask, detection }: Required<LadderOptions>,
): Candidate | undefined {
  const table = fillGaps(history);
  const merit = ({ solveRate }: Candidate) => Math.round(solveRate * 1e9) / 1e9;
  // Sums of cents are not exact in binary.
  const limit = maxCostPerTask * (1 + 1e-12);
  const ranked = searchLadders(table, limit, detection).sort(
    (a, b) => merit(b) - merit(a) || a.costPerTask - b.costPerTask,
  );
  const overrunChance = (ladder: Candidate) => {
    const tries = Math.min(...ladder.rungs.map((rung) => rung.tries));
    // Both the history and the tasks to come are samples. The curve is close to the normal distribution's.
    const error = costDeviation(table, ladder, detection) * Math.sqrt(2 / tries);
    return error < 1e-9 ? 0 : 1 / (1 + Math.exp((1.7 * (maxCostPerTask - ladder.costPerTask)) / error));
  };
  let best: { ladder: Candidate; merit: number } | undefined;
  for (const ladder of ranked) {
    if (best && merit(ladder) <= best.merit) break;
    const prudent = merit(ladder) - OVERRUN_MUST_ADD * overrunChance(ladder);
    if (!best || prudent > best.merit + NEGLIGIBLE) best = { ladder, merit: prudent };
  }
  return best?.ladder;
}

function shortfall({ tasks, records }: History, models: string[]): string | undefined {
  if (tasks < ENOUGH_TASKS) return `it takes ${ENOUGH_TASKS} tasks, and there are ${tasks}`;
  if (records.length < 2) return `it takes two models that each tried ${ENOUGH_TRIES} tasks`;
  const thin = records.find(({ model, results }) => models.includes(model) && results.size < ENOUGH_TRIES);
  return thin && `it takes ${ENOUGH_TRIES} tasks a model, and ${thin.model} tried ${thin.results.size}`;
}

/**
 * Finds the order of models that solves most within a cost a task, where each model gets the tasks that
 * the one before it was caught failing. Not every model need have tried every task.
 */
export function recommendLadder(outcomes: readonly Outcome[], given: LadderOptions): LadderAdvice {
  checkKeys("recommendLadder", given, ["maxCostPerTask", "detection"]);
  const options = { ...given, detection: given.detection ?? USUAL_DETECTION };
  check(outcomes, options);
  const whole = readHistory(outcomes);
  const history = wellTried(whole);
  const { rungs = [], solveRate = 0, costPerTask = 0 } = choose(history, options) ?? {};
  const models = rungs.map(({ model }) => model);

  const notes: string[] = [];
  const lacking = shortfall(history, models);
  if (lacking) notes.push(`There is too little history for more than a guess: ${lacking}.`);
  const leftOut = whole.records.filter((record) => !history.records.includes(record));
  if (leftOut.length > 0) {
    notes.push(`Left out for too few tries: ${leftOut.map(({ model }) => model).join(", ")}.`);
  }
  for (const { model, results } of history.records) {
    if (!models.includes(model) || results.size === history.tasks) continue;
    notes.push(`${model} tried ${results.size} of ${history.tasks} tasks; the rest is estimated.`);
  }
  if (models.length === 0 && outcomes.length > 0) {
    notes.push(`No model solved anything within $${options.maxCostPerTask} a task.`);
  }
  return {
    models,
    solveRate,
    costPerTask: Math.min(costPerTask, options.maxCostPerTask),
    enough: !lacking,
    notes,
  };
}
