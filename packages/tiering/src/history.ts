/** One model's try at one task. */
export type Outcome = { task: string; model: string; solved: boolean; cost: number };

/** A model's tries at one task, averaged. */
export type Result = { solved: number; cost: number };

/** A model's results, by the task's number. */
export type ModelRecord = { model: string; results: Map<number, Result> };

/** Who tried what. It is the same in whatever order the outcomes came. */
export type History = { tasks: number; records: ModelRecord[] };

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** Sorts outcomes by model and task. */
export function readHistory(outcomes: readonly Outcome[]): History {
  const tasks = [...new Set(outcomes.map(({ task }) => task))].sort();
  const numbers = new Map(tasks.map((task, number) => [task, number]));
  const byModel = new Map<string, Map<number, Outcome[]>>();
  for (const outcome of outcomes) {
    const task = numbers.get(outcome.task) as number;
    const own = byModel.get(outcome.model) ?? new Map<number, Outcome[]>();
    const tries = own.get(task) ?? [];
    tries.push(outcome);
    byModel.set(outcome.model, own.set(task, tries));
  }
  const records = [...byModel].map(([model, own]) => {
    const tries = [...own].sort(([a], [b]) => a - b);
    const results = tries.map(([task, each]): [number, Result] => [
      task,
      { solved: mean(each.map(({ solved }) => Number(solved))), cost: mean(each.map(({ cost }) => cost)) },
    ]);
    return { model, results: new Map(results) };
  });
  return { tasks: tasks.length, records: records.sort((a, b) => (a.model < b.model ? -1 : 1)) };
}
