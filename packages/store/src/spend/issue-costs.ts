import { inPages, marks, type Sql } from "./plain-sql.ts";
import { DAY } from "./rolling-day.ts";

/** What was spent on an issue in a period. Calls outside any issue have no `issue`. */
export type IssueCost = { repo: string | null; issue: number | null; cost: number };

/** What one of an issue's runs has ever cost. `estimated` is the part for which no provider gave a count. */
export type RunCost = {
  repo: string | null;
  issue: number;
  runId: string | null;
  cost: number;
  estimated: number;
};

/** The `limit` dearest issues since a moment, and how many there are in all. */
export async function readDearestIssues(
  sql: Sql,
  { since, limit }: { since: number; limit: number },
): Promise<{ issues: IssueCost[]; count: number }> {
  // The running sum is an issue's whole cost, so only those that began before the period are summed again.
  // Such an issue either ended on the period's first day, or is among the few that took more than a day.
  const [within, begunBefore, outside, counted] = await Promise.all([
    sql<IssueCost>(
      `select nullif(repo, '') as repo, issue, cost from "spendIssues" as sums where "firstAt" >= ?
        order by sums.cost desc, "firstAt" desc, sums.issue desc, sums.repo desc limit ?`,
      [since, limit],
    ),
    sql<IssueCost>(
      `select nullif(repo, '') as repo, issue, (select coalesce(sum(cost), 0) from spend
          where spend.issue = sums.issue and at >= ? and coalesce(spend.repo, '') = sums.repo) as cost
        from (select repo, issue, "firstAt" from "spendIssues" where "lastAt" between ? and ?
          union all select repo, issue, "firstAt" from "spendIssues"
            where "lastAt" > ? and "lastAt" - "firstAt" > ${DAY}) as sums
        where "firstAt" < ?`,
      [since, since, since + DAY, since + DAY, since],
    ),
    sql<IssueCost>(
      "select repo, null as issue, sum(cost) as cost from spend where issue is null and at >= ? group by repo",
      [since],
    ),
    sql<{ count: number }>('select count(*) as count from "spendIssues" where "lastAt" >= ?', [since]),
  ]);
  const issues = [...within.rows, ...begunBefore.rows, ...outside.rows].sort((a, b) => b.cost - a.cost);
  return { issues: issues.slice(0, limit), count: (counted.rows[0]?.count ?? 0) + outside.rows.length };
}

/** The runs of the issues with these numbers, in any repository. An issue's oldest comes first. */
export async function readRunCosts(sql: Sql, issues: readonly number[]): Promise<RunCost[]> {
  const costs: RunCost[] = [];
  for (const page of inPages([...new Set(issues)])) {
    const { rows } = await sql<RunCost>(
      `select repo, issue, "runId", sum(cost) as cost, sum(cost * estimated) as estimated from spend
        where issue in ${marks(page)} group by issue, repo, "runId" order by min(at)`,
      page,
    );
    costs.push(...rows);
  }
  return costs;
}
