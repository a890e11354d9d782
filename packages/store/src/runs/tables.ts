import { sql } from "kysely";
import type { Migration } from "../core/database.ts";

export type RunRow = {
  id: string;
  repo: string;
  issue: number;
  /** As `stateOf` gives it, for lists to filter by. */
  state: string;
  version: number;
  epoch: number;
  /** 1 for an issue's newest run. */
  latest: number;
  /** 1 while a pass must look at it. */
  active: number;
  /** JSON: the rest of the run. */
  data: string;
  touched: string;
  createdAt: number;
  updatedAt: number;
};

export type RunTables = { runs: RunRow; tasks: { hash: string; data: string } };

export const createRuns: Migration = {
  name: "001-runs",
  async up(db) {
    let table = db.schema.createTable("runs").addColumn("id", "text", (column) => column.primaryKey());
    const columns = {
      text: ["repo", "state", "data", "touched"],
      integer: ["version", "epoch", "latest", "active"],
      bigint: ["issue", "createdAt", "updatedAt"],
    };
    for (const type of ["text", "integer", "bigint"] as const) {
      for (const name of columns[type]) table = table.addColumn(name, type, (column) => column.notNull());
    }
    await table.execute();

    const index = (name: string, ...on: string[]) => db.schema.createIndex(name).on("runs").columns(on);
    await index("runs_one_an_issue", "repo", "issue")
      .unique()
      .where(sql<boolean>`latest = 1 and issue > 0`)
      .execute();
    await index("runs_by_issue", "issue", "repo").execute();
    await index("runs_active", "active").execute();
    // No index begins with `latest`: nearly every row has it, and SQLite would take that index and sort them all.
    await index("runs_by_state", "state", "updatedAt").execute();
    await index("runs_by_time", "updatedAt").execute();
  },
};
