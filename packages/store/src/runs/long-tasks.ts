// A run's row is written at each step and read at each poll. A task with a long thread is stored once, beside it.
import { createHash } from "node:crypto";
import type { Run, RunTask } from "@nightloom/runs";
import type { Kysely } from "kysely";
import { LRUCache } from "lru-cache";
import type { Migration } from "../core/database.ts";
import type { RunTables } from "./tables.ts";

/** A shorter task stays in its row, and costs no second statement. */
const LONGEST_IN_ROW = 8000;

/** What a row holds in place of a long task. */
type StoredTask = { hash: string };

type Query = Kysely<RunTables>;

export const createTasks: Migration = {
  name: "023-tasks",
  up: (db) =>
    db.schema
      .createTable("tasks")
      .addColumn("hash", "text", (column) => column.primaryKey())
      .addColumn("data", "text", (column) => column.notNull())
      .execute(),
};

export function longTasks() {
  // A hash always names the same text.
  const texts = new LRUCache<string, string>({ maxSize: 16_000_000, sizeCalculation: (text) => text.length });
  const stored = new WeakMap<RunTask, StoredTask>();

  async function read(query: Query, hash: string): Promise<string> {
    const select = query.selectFrom("tasks").select("data").where("hash", "=", hash);
    const text = texts.get(hash) ?? (await select.executeTakeFirstOrThrow()).data;
    texts.set(hash, text);
    return text;
  }

  return {
    /** Gives what the run's row holds of this task. */
    async put(query: Query, task: RunTask): Promise<RunTask | StoredTask> {
      const known = stored.get(task);
      if (known) return known;
      const data = JSON.stringify(task);
      if (data.length <= LONGEST_IN_ROW) return task;
      const hash = createHash("sha256").update(data).digest("hex");
      await query
        .insertInto("tasks")
        .values({ hash, data })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      return { hash };
    },

    /** Gives a run that was read from its row with its whole task. */
    async fill(query: Query, run: Run): Promise<Run> {
      const { hash } = run.task as Partial<StoredTask>;
      if (hash === undefined) return run;
      const task: RunTask = JSON.parse(await read(query, hash));
      stored.set(task, { hash });
      return { ...run, task };
    },
  };
}
