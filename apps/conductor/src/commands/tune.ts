import { money, printable, printJson, UsageError } from "@nightloom/cli";
import { outcomesOf } from "@nightloom/dispatch";
import { openStore } from "@nightloom/store";
import { recommendLadder } from "@nightloom/tiering";
import { type Globals, readConfig } from "../open-site.ts";

const LATEST_RUNS = 2000;

export async function tune(options: Globals & { maxCost?: number; detection: number }): Promise<void> {
  const { stateDir, database, limits } = readConfig(options);
  const { maxCost: maxCostPerTask = limits.runSpend } = options;
  if (!(maxCostPerTask >= 0))
    throw new UsageError("--max-cost takes dollars as a plain number, such as 0.5.");
  const store = await openStore({ stateDir, database, readOnly: true });
  const outcomes = (await store.runs.list({ limit: LATEST_RUNS }).finally(store.close)).flatMap(outcomesOf);
  const advice = recommendLadder(outcomes, { maxCostPerTask, detection: options.detection / 100 });
  if (options.json) return printJson({ ...advice, attempts: outcomes.length });

  const { models, solveRate, costPerTask, notes, enough } = advice;
  const lines = [
    `From ${outcomes.length} judged attempts. An attempt counts as solved when it passed its checks and review.`,
    ...notes,
  ];
  if (models.length > 0) {
    const ladder = `${models.join(", then ")} would solve about ${Math.round(solveRate * 100)}% of tasks for ${money(costPerTask)} each.`;
    lines.push(enough ? ladder : `A first guess only: ${ladder}`);
  }
  if (enough && models.length > 0) {
    lines.push(
      "",
      "tiers:",
      ...models.map((model, at) => `  - { name: rung${at + 1}, models: [${JSON.stringify(model)}] }`),
    );
    lines.push("roles:", `  builder: { start: rung1, upTo: rung${models.length} }`);
  }
  console.log(printable(lines.join("\n")));
}
