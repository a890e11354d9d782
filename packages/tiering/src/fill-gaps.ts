import type { History, ModelRecord, Result } from "./history.ts";

/** A model's chance of solving, and its cost, on every row. */
export type Column = { model: string; tries: number; solved: Float64Array; cost: Float64Array };

/**
 * A history without gaps. A task that every model tried is one row. Any other task is one row for each
 * level of difficulty, weighted by how well that level explains its results. The weights add up to 1.
 */
export type Table = { weights: Float64Array; columns: Column[] };

// Difficulty in log-odds. The spread is wide because a task that beats one model mostly beats the next.
const LEVELS = [-6, -4.5, -3, -1.5, 0, 1.5, 3, 4.5, 6];
const SPREAD = 3;
const ROUNDS = 30;
// Imagined tries, half of them solved, that keep a short lucky record from looking certain.
const PRIOR_TRIES = 2;

const chance = (ability: number, level: number): number => 1 / (1 + Math.exp(level - ability));
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

function normalise(logs: number[]): number[] {
  const top = Math.max(...logs);
  const weights = logs.map((log) => Math.exp(log - top));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** For each task, how likely each level is. */
function weighLevels({ tasks, records }: History, abilities: number[]): number[][] {
  const logs = Array.from({ length: tasks }, () => LEVELS.map((level) => -((level / SPREAD) ** 2) / 2));
  for (const [model, { results }] of records.entries()) {
    for (const [at, level] of LEVELS.entries()) {
      const p = chance(abilities[model] as number, level);
      const [ifSolved, ifNot] = [Math.log(p), Math.log(1 - p)];
      for (const [task, { solved }] of results) {
        const own = logs[task] as number[];
        own[at] = (own[at] as number) + solved * ifSolved + (1 - solved) * ifNot;
      }
    }
  }
  return logs.map(normalise);
}

/** How many tries a model had at each level, and what they cost. */
function triesByLevel({ results }: ModelRecord, levels: number[][]) {
  return LEVELS.map((level, at) => {
    let [tries, cost] = [0, 0];
    for (const [task, result] of results) {
      const weight = levels[task]?.[at] as number;
      tries += weight;
      cost += weight * result.cost;
    }
    return { level, tries, cost };
  });
}

/** The ability at which a model would solve as many of its tasks as it did. */
function fitAbility(record: ModelRecord, levels: number[][]): number {
  const groups = [...triesByLevel(record, levels), { level: 0, tries: PRIOR_TRIES }];
  const solved = sum([...record.results.values()].map((result) => result.solved)) + PRIOR_TRIES / 2;
  let [low, high] = [-15, 15];
  while (high - low > 1e-4) {
    const middle = (low + high) / 2;
    if (sum(groups.map(({ level, tries }) => tries * chance(middle, level))) < solved) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * Estimates what was never tried, from each model's ability and each task's difficulty (a Rasch model,
 * fitted by expectation and maximisation). So a model that only ever saw the tasks that a cheaper one
 * failed is not taken for weak.
 */
export function fillGaps(history: History): Table {
  const { tasks, records } = history;
  const complete = (task: number) => records.every(({ results }) => results.has(task));
  const hasGaps = records.some(({ results }) => results.size < tasks);
  let abilities = records.map(() => 0);
  let levels = weighLevels(history, abilities);
  for (let round = 0; hasGaps && round < ROUNDS; round++) {
    abilities = records.map((record) => fitAbility(record, levels));
    levels = weighLevels(history, abilities);
  }
  const rows = levels.flatMap((weights, task) =>
    (complete(task) ? [1] : weights).map((weight, at) => ({ task, at, weight: weight / tasks })),
  );
  const columns = records.map((record, model) => {
    const groups = triesByLevel(record, levels);
    const usualCost = sum(groups.map(({ cost }) => cost)) / record.results.size;
    const guesses = groups.map(({ level, tries, cost }) => ({
      solved: chance(abilities[model] as number, level),
      cost: (cost + PRIOR_TRIES * usualCost) / (tries + PRIOR_TRIES),
    }));
    const cells = rows.map(({ task, at }) => record.results.get(task) ?? (guesses[at] as Result));
    return {
      model: record.model,
      tries: record.results.size,
      solved: Float64Array.from(cells, ({ solved }) => solved),
      cost: Float64Array.from(cells, ({ cost }) => cost),
    };
  });
  return { weights: Float64Array.from(rows, ({ weight }) => weight), columns };
}
