import { money, printable, printJson } from "@nightloom/cli";
import { outcomesOf } from "@nightloom/runs";
import { recommendLadder } from "@nightloom/tiering";
import { openRecords } from "../open-records.ts";
import { type Globals, readConfigOrWarn } from "../open-site.ts";

const LATEST_RUNS = 2000;

export async function tune(options: Globals & { maxCost?: number; detection: number }): Promise<void> {
  await using records = await openRecords(readConfigOrWarn(options), options);
  const { maxCost: maxCostPerTask = records.limits.runSpend } = options;
  const outcomes = (await records.store.runs.list({ limit: LATEST_RUNS })).flatMap(outcomesOf);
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
