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
  const records = [...Map.groupBy(outcomes, ({ model }) => model)].map(([model, own]) => {
    const tries = [...Map.groupBy(own, ({ task }) => numbers.get(task) as number)].sort(([a], [b]) => a - b);
    const results = tries.map(([task, each]): [number, Result] => [
      task,
      { solved: mean(each.map(({ solved }) => Number(solved))), cost: mean(each.map(({ cost }) => cost)) },
    ]);
    return { model, results: new Map(results) };
  });
  return { tasks: tasks.length, records: records.sort((a, b) => (a.model < b.model ? -1 : 1)) };
}
