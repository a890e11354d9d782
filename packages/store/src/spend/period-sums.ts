// Running sums of `spend` by quarter of an hour and by issue, so that a report on a month reads few rows.
import { sql as fragment } from "kysely";
import type { Migration } from "../core/database.ts";
import { inserter, type Sql } from "./plain-sql.ts";
import { MINUTE } from "./rolling-day.ts";
import { type SpendRow, type SpendTables, TOKEN_COLUMNS } from "./tables.ts";

/** Every time zone's day begins on one. */
export const QUARTER = 15 * MINUTE;

type QuarterRow = SpendTables["spendQuarters"];
type IssueRow = SpendTables["spendIssues"];

const SUMMED = ["calls", "cost", "estimated", ...TOKEN_COLUMNS] as const;

const addToQuarters = inserter<QuarterRow>(
  "spendQuarters",
  ["quarter", "model", ...SUMMED],
  `on conflict (quarter, model) do update set ${SUMMED.map(
    (column) => `"${column}" = "spendQuarters"."${column}" + excluded."${column}"`,
  ).join(", ")}`,
);

const outer = (column: string, beyond: "<" | ">"): string =>
  `"${column}" = case when excluded."${column}" ${beyond} "spendIssues"."${column}"
    then excluded."${column}" else "spendIssues"."${column}" end`;

const addToIssues = inserter<IssueRow>(
  "spendIssues",
  ["repo", "issue", "cost", "firstAt", "lastAt"],
  `on conflict (issue, repo) do update set cost = "spendIssues".cost + excluded.cost,
    ${outer("firstAt", "<")}, ${outer("lastAt", ">")}`,
);

/** Adds calls to the sums, or with a `sign` of -1 takes them out again. */
export async function addToPeriodSums(sql: Sql, calls: SpendRow[], sign: 1 | -1): Promise<void> {
  // PostgreSQL refuses a statement that changes one row twice.
  const quarters = new Map<string, QuarterRow>();
  const issues = new Map<string, IssueRow>();
  for (const call of calls) {
    const { model, issue, at } = call;
    const cost = sign * call.cost;
    const quarter = Math.floor(at / QUARTER);
    const sum = quarters.get(`${quarter} ${model}`) ?? { quarter, model, ...NOTHING };
    sum.calls += sign;
    sum.cost += cost;
    sum.estimated += cost * call.estimated;
    for (const column of TOKEN_COLUMNS) sum[column] += sign * call[column];
    quarters.set(`${quarter} ${model}`, sum);

    if (issue === null) continue;
    const repo = call.repo ?? "";
    const own = issues.get(`${issue} ${repo}`) ?? { repo, issue, cost: 0, firstAt: at, lastAt: at };
    own.cost += cost;
    own.firstAt = Math.min(own.firstAt, at);
    own.lastAt = Math.max(own.lastAt, at);
    issues.set(`${issue} ${repo}`, own);
  }
  await addToQuarters(sql, [...quarters.values()]);
  await addToIssues(sql, [...issues.values()]);
}

const NOTHING = {
  calls: 0,
  cost: 0,
  estimated: 0,
  input: 0,
  cachedInput: 0,
  cacheWrite: 0,
  output: 0,
  reasoning: 0,
};

export const createPeriodSums: Migration = {
  name: "030-period-sums",
  async up(db) {
    const statements = [
      `create table "spendQuarters" (quarter integer not null, model text not null, calls integer not null,
        cost double precision not null, estimated double precision not null, input bigint not null,
        "cachedInput" bigint not null, "cacheWrite" bigint not null, output bigint not null,
        reasoning bigint not null, primary key (quarter, model))`,
      `insert into "spendQuarters" select at / 900000, model, count(*), sum(cost), sum(cost * estimated),
        sum(input), sum("cachedInput"), sum("cacheWrite"), sum(output), sum(reasoning) from spend group by 1, 2`,
      `create table "spendIssues" (repo text not null, issue bigint not null, cost double precision not null,
        "firstAt" bigint not null, "lastAt" bigint not null, primary key (issue, repo))`,
      `insert into "spendIssues" select coalesce(repo, ''), issue, sum(cost), min(at), max(at)
        from spend where issue is not null group by 1, 2`,
      'create index "spendIssuesByCost" on "spendIssues" (cost, "firstAt", issue, repo)',
      'create index "spendIssuesByTime" on "spendIssues" ("lastAt")',
      'create index "spendIssuesOfDays" on "spendIssues" ("lastAt") where "lastAt" - "firstAt" > 86400000',
      'create index "spendByIssue" on spend (issue, at)',
    ];
    for (const statement of statements) await fragment.raw(statement).execute(db);
  },
};
