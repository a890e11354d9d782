import type { Tokens } from "@nightloom/gateway";
import type { Migration } from "../core/database.ts";

/** Whom a row is for. `accounts` is a JSON list of names. */
export type Owned = {
  model: string;
  accounts: string;
  runId: string | null;
  repo: string | null;
  issue: number | null;
};

/** A call in flight. `host` and `pid` say whose it is. */
export type ReservationRow = Owned & {
  id: string;
  amount: number;
  likely: number;
  replyTokens: number;
  replyTokenCost: number;
  expiresAt: number;
  host: string;
  pid: number;
};

/** A call that was billed. */
export type SpendRow = Owned & Tokens & { reservation: string; at: number; cost: number; estimated: number };

/** The last four are running sums of `spend`, so that no budget check or chart reads its rows. */
export type SpendTables = {
  reservations: ReservationRow;
  spend: SpendRow;
  spendMinutes: { minute: number; cost: number };
  spendAccounts: { account: string; cost: number };
  spendQuarters: Tokens & { quarter: number; model: string; calls: number; cost: number; estimated: number };
  spendIssues: { repo: string; issue: number; cost: number; firstAt: number; lastAt: number };
};

export const OWNER_COLUMNS = ["model", "accounts", "runId", "repo", "issue"] as const;
export const TOKEN_COLUMNS = ["input", "cachedInput", "cacheWrite", "output", "reasoning"] as const;

export const migration: Migration = {
  name: "003-spend",
  async up(db) {
    const owned = (name: string) =>
      db.schema
        .createTable(name)
        .addColumn("model", "text", (column) => column.notNull())
        .addColumn("accounts", "text", (column) => column.notNull())
        .addColumn("runId", "text")
        .addColumn("repo", "text")
        .addColumn("issue", "bigint");

    await owned("reservations")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("amount", "double precision", (column) => column.notNull())
      .addColumn("likely", "double precision", (column) => column.notNull())
      .addColumn("expiresAt", "bigint", (column) => column.notNull())
      .addColumn("host", "text", (column) => column.notNull())
      .addColumn("pid", "integer", (column) => column.notNull())
      .execute();

    await ["at", "input", "cachedInput", "cacheWrite", "output", "reasoning"]
      .reduce((table, name) => table.addColumn(name, "bigint", (column) => column.notNull()), owned("spend"))
      .addColumn("reservation", "text", (column) => column.notNull())
      .addColumn("cost", "double precision", (column) => column.notNull())
      .addColumn("estimated", "integer", (column) => column.notNull())
      .execute();
    await db.schema.createIndex("spendByTime").on("spend").column("at").execute();
    await db.schema
      .createIndex("spendByRun")
      .on("spend")
      .column("runId")
      .where("runId", "is not", null)
      .execute();

    await db.schema
      .createTable("spendMinutes")
      .addColumn("minute", "integer", (column) => column.primaryKey())
      .addColumn("cost", "double precision", (column) => column.notNull())
      .execute();
    await db.schema
      .createTable("spendAccounts")
      .addColumn("account", "text", (column) => column.primaryKey())
      .addColumn("cost", "double precision", (column) => column.notNull())
      .execute();
  },
};
