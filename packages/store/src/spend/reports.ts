import type { Tokens } from "@nightloom/gateway";
import { type ExpressionBuilder, sql } from "kysely";
import type { Database } from "../core/database.ts";
import { inPages, plainSql } from "./plain-sql.ts";
import { readAccounts } from "./reserve.ts";
import { DAY, dayFallsBelow, MINUTE, minuteOf, spentInDay } from "./rolling-day.ts";
import type { SpendTables } from "./tables.ts";

/** A sum of calls. `estimated` is the part of `cost` for which no provider gave a count. */
export type SpendTotal = Tokens & { cost: number; estimated: number; calls: number };

/** Questions about what has been spent, in US$. Calls in flight are not in the sums. */
export type SpendReports = {
  /** In the last 24 hours. */
  inLastDay(): Promise<number>;
  /** When the last 24 hours will first hold less than `amount`: now, if they already do. */
  freesUpAt(amount: number): Promise<number>;
  /** Ever, by account. Accounts with no spend are left out, as are such runs in `byRun`. */
  byAccount(accounts: readonly string[]): Promise<Map<string, number>>;
  byRun(runIds: readonly string[]): Promise<Map<string, number>>;
  /** Oldest first. `day` is when it starts, in a zone that is `offsetMinutes` ahead of UTC. */
  byDay(range: { since: number; offsetMinutes?: number }): Promise<{ day: number; cost: number }[]>;
  /** Dearest first. Calls outside any issue have nulls. */
  byIssue(range: { since: number }): Promise<(SpendTotal & { repo: string | null; issue: number | null })[]>;
  /** Dearest first. */
  byModel(range: { since: number } | { runId: string }): Promise<(SpendTotal & { model: string })[]>;
  /** The calls in flight on each model, over all processes. */
  load(): Promise<Map<string, number>>;
};

const totals = ({ fn }: ExpressionBuilder<SpendTables, "spend">) => [
  fn.countAll<number>().as("calls"),
  fn.sum<number>("cost").as("cost"),
  sql<number>`sum(cost * estimated)`.as("estimated"),
  fn.sum<number>("input").as("input"),
  fn.sum<number>("cachedInput").as("cachedInput"),
  fn.sum<number>("cacheWrite").as("cacheWrite"),
  fn.sum<number>("output").as("output"),
  fn.sum<number>("reasoning").as("reasoning"),
];

export function spendReports(db: Database<SpendTables>): SpendReports {
  const plain = plainSql(db.query, db.dialect);
  const calls = (range: { since: number } | { runId: string }) =>
    db.query
      .selectFrom("spend")
      .select(totals)
      .where((eb) =>
        "since" in range ? eb("at", ">=", Math.floor(range.since)) : eb("runId", "=", range.runId),
      )
      .orderBy("cost", "desc");

  return {
    inLastDay: async () => spentInDay(plain, await db.now()),
    freesUpAt: async (amount) => dayFallsBelow(plain, amount, await db.now()),
    byAccount: (accounts) => readAccounts(plain, accounts),
    byIssue: (range) => calls(range).select(["repo", "issue"]).groupBy(["repo", "issue"]).execute(),
    byModel: (range) => calls(range).select("model").groupBy("model").execute(),

    async byRun(runIds) {
      const costs = new Map<string, number>();
      for (const page of inPages(runIds)) {
        const rows = await db.query
          .selectFrom("spend")
          .select(({ fn }) => ["runId", fn.sum<number>("cost").as("cost")])
          .where("runId", "in", page)
          .groupBy("runId")
          .$narrowType<{ runId: string }>()
          .execute();
        for (const { runId, cost } of rows) costs.set(runId, cost);
      }
      return costs;
    },

    async byDay({ since, offsetMinutes = 0 }) {
      const rows = await db.query
        .selectFrom("spendMinutes")
        .select(({ fn }) => [
          sql<number>`(minute + ${sql.lit(offsetMinutes)}) / 1440`.as("days"),
          fn.sum<number>("cost").as("cost"),
        ])
        .where("minute", ">=", minuteOf(since))
        .groupBy("days")
        .orderBy("days")
        .execute();
      return rows.map(({ days, cost }) => ({ day: days * DAY - offsetMinutes * MINUTE, cost }));
    },

    async load() {
      const rows = await db.query
        .selectFrom("reservations")
        .select(({ fn }) => ["model", fn.countAll<number>().as("calls")])
        .where("expiresAt", ">", db.nowSql())
        .groupBy("model")
        .execute();
      return new Map(rows.map(({ model, calls }) => [model, calls]));
    },
  };
}
