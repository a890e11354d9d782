import { nameOf } from "@nightloom/runs";
import type { SpendTotal } from "@nightloom/store";
import type { DayCost, ModelTotal, Spend } from "../answers.ts";
import type { Reading } from "../source.ts";
import { latestRuns } from "./issues.ts";

const DAY = 86_400_000;
const MOST_ISSUES = 12;

/** Today and the days before it, in a zone that is `offsetMinutes` ahead of UTC. */
type Period = { now: number; days: number; offsetMinutes: number };

function startOf({ now, days, offsetMinutes }: Period): number {
  const offset = offsetMinutes * 60_000;
  return (Math.floor((now + offset) / DAY) - days + 1) * DAY - offset;
}

/** Each day of a period, those without spend included. */
export async function readDays({ store }: Reading, period: Period): Promise<DayCost[]> {
  const since = startOf(period);
  const rows = await store.spend.byDay({ since, offsetMinutes: period.offsetMinutes });
  const costs = new Map(rows.map(({ day, cost }) => [day, cost]));
  const days = Array.from({ length: period.days }, (_, at) => since + at * DAY);
  return days.map((day) => ({ day, cost: costs.get(day) ?? 0 }));
}

export function modelTotal(total: SpendTotal & { model: string }): ModelTotal {
  const { model, cost, calls, input, cachedInput, cacheWrite, output } = total;
  return { model, cost, calls, input: input + cachedInput + cacheWrite, output };
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

export async function readSpend(reading: Reading, asked: Omit<Period, "now">): Promise<Spend> {
  const { store, limits } = reading;
  const period = { ...asked, now: await store.now() };
  const since = startOf(period);
  const [days, lastDay, issues, models] = await Promise.all([
    readDays(reading, period),
    store.spend.inLastDay(),
    store.spend.byIssue({ since }),
    store.spend.byModel({ since }),
  ]);
  const [dearest, others] = [issues.slice(0, MOST_ISSUES), issues.slice(MOST_ISSUES)];
  const runs = await latestRuns(
    reading,
    dearest.flatMap(({ repo, issue }) => (repo && issue ? { repo, issue } : [])),
  );
  return {
    now: period.now,
    total: sum(models.map(({ cost }) => cost)),
    estimated: sum(models.map(({ estimated }) => estimated)),
    lastDay,
    dailySpend: limits.dailySpend,
    runSpend: limits.runSpend,
    days,
    issues: dearest.map(({ repo, issue, cost }) => {
      if (!repo || !issue) return { repo: repo ?? undefined, cost };
      const run = runs.get(nameOf({ repo, issue }));
      return { repo, issue, cost, title: run?.task.title, runId: run?.id };
    }),
    otherIssues: { count: others.length, cost: sum(others.map(({ cost }) => cost)) },
    models: models.map(modelTotal),
  };
}
