import { nameOf } from "@nightloom/runs";
import type { SpendTotal } from "@nightloom/store";
import type { DayCost, ModelTotal, Spend, WholeCost } from "../answers.ts";
import type { Reading } from "../source.ts";
import { latestRuns } from "./issues.ts";

const DAY = 86_400_000;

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
  const { model, cost, estimated, calls, input, cachedInput, cacheWrite, output } = total;
  return { model, cost, estimated, calls, input: input + cachedInput + cacheWrite, output };
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

type RunCosts = Awaited<ReturnType<Reading["store"]["spend"]["ofIssues"]>>;

export function wholeCost(costs: RunCosts, { repo, issue }: { repo: string; issue: number }): WholeCost {
  const own = costs.filter((each) => each.repo === repo && each.issue === issue);
  return {
    total: sum(own.map(({ cost }) => cost)),
    estimated: sum(own.map(({ estimated }) => estimated)),
    runs: own.flatMap(({ runId, cost }) => (runId ? cost : [])),
  };
}

export async function readSpend(
  reading: Reading,
  { skip, limit, ...asked }: Omit<Period, "now"> & { skip: number; limit: number },
): Promise<Spend> {
  const { store, limits } = reading;
  const period = { ...asked, now: await store.now() };
  const since = startOf(period);
  const [days, lastDay, dearest, models] = await Promise.all([
    readDays(reading, period),
    store.spend.inLastDay(),
    store.spend.dearestIssues({ since, limit: skip + limit }),
    store.spend.byModel({ since }),
  ]);
  const listed = dearest.issues.slice(skip);
  const named = listed.flatMap(({ repo, issue }) => (repo && issue ? { repo, issue } : []));
  const [runs, costs] = await Promise.all([
    latestRuns(reading, named),
    store.spend.ofIssues(named.map(({ issue }) => issue)),
  ]);
  const total = sum(models.map(({ cost }) => cost));
  const others = dearest.count - listed.length;
  const rest = Math.max(0, total - sum(listed.map(({ cost }) => cost)));
  return {
    now: period.now,
    total,
    estimated: sum(models.map(({ estimated }) => estimated)),
    lastDay,
    dailySpend: limits.dailySpend,
    runSpend: limits.runSpend,
    days,
    issues: listed.map(({ repo, issue, cost }) => {
      if (!repo || !issue) return { repo: repo ?? undefined, cost };
      const run = runs.get(nameOf({ repo, issue }));
      const ever = wholeCost(costs, { repo, issue });
      return { repo, issue, cost, title: run?.task.title, runId: run?.id, ever };
    }),
    otherIssues: { count: others, cost: others > 0 ? rest : 0 },
    models: models.map(modelTotal),
  };
}
