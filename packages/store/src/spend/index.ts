import type { SpendBook } from "@nightloom/gateway";
import type { Part } from "../core/database.ts";
import { addReplyColumns } from "./lost-calls.ts";
import { createPeriodSums } from "./period-sums.ts";
import { inPages, plainSql } from "./plain-sql.ts";
import { type SpendReports, spendReports } from "./reports.ts";
import { LEASE, readInFlight, reserve } from "./reserve.ts";
import { settle } from "./settle.ts";
import { migration, type SpendTables } from "./tables.ts";

export type { SpendTotal } from "./reports.ts";

/** What models have cost, and what is set aside for the calls in flight. */
export type SpendStore = SpendBook &
  SpendReports & {
    /** Charges the calls that dead processes left in flight. Each reservation does this too. */
    recover(): Promise<void>;
  };

export const spend: Part<SpendTables, SpendStore> = {
  migrations: [migration, createPeriodSums, addReplyColumns],
  open(db) {
    const oneMachine = db.dialect === "sqlite";
    return {
      ...spendReports(db),

      commit: (batch) =>
        db.transaction("spend", async (tx, now) => {
          const sql = plainSql(tx, db.dialect);
          for (const page of inPages(batch.settle)) await settle(sql, page, now);
          if (batch.reserve.length === 0) return [];
          return reserve(sql, batch.reserve, await readInFlight(sql, oneMachine, now), now);
        }),

      renew: (ids) =>
        db.transaction("spend", async (tx, now) => {
          const renewed = tx.updateTable("reservations").set({ expiresAt: now + LEASE });
          for (const page of inPages(ids)) await renewed.where("id", "in", page).execute();
        }),

      async recover() {
        await db.transaction("spend", (tx, now) => readInFlight(plainSql(tx, db.dialect), oneMachine, now));
      },
    };
  },
};
