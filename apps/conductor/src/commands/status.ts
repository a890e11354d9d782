import { advice, money, printable, printJson } from "@nightloom/cli";
import { readStatus } from "@nightloom/dispatch";
import { openRecords } from "../open-records.ts";
import { fleetTable, holdJson, holdsTable, runsTable } from "../print/runs.ts";
import { conductorLine } from "../print/sections.ts";
import { type Globals, readConfigOrWarn } from "../read-config.ts";

export async function status(options: Globals & { limit: number }): Promise<void> {
  const config = readConfigOrWarn(options);
  await using records = await openRecords(config);
  const { runs, stacks, held, spend, conductor, fleet, problems } = await readStatus(records, options.limit);
  const { running, paused, lastPassAt } = conductor;

  if (options.json) {
    return printJson({
      runs,
      stacks,
      held: held.map(holdJson),
      spend,
      conductor: { running, paused, lastPassAt: lastPassAt && new Date(lastPassAt).toISOString() },
      fleet: fleet.map(({ machine, pid, workers, retiring }) => ({ machine, pid, workers, retiring })),
      problems,
    });
  }
  const others = held.filter(({ issue }) => !runs.some(({ id, wait }) => id === issue && wait));
  const parts = [
    runs.length > 0
      ? runsTable(runs, config.database !== undefined)
      : advice('No run yet. "conductor plan" shows what would start, and "conductor run" starts it.'),
    ...stacks.map((stack) => `A stack, to review and merge in this order: ${stack.join(", then ")}.`),
    others.length > 0 && holdsTable(others),
    fleet.length > 0 && fleetTable(fleet),
    problems.length > 0 && printable(`The last pass met these problems:\n${problems.join("\n")}`),
    [
      `Spent in the last 24 hours: ${money(spend.lastDay)} of ${money(spend.dailySpend)}.`,
      conductorLine(conductor, fleet.length),
    ].join(" "),
  ];
  console.log(parts.filter(Boolean).join("\n\n"));
}
