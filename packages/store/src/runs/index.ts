import type { NewRun, Run, ShownState } from "@nightloom/runs";
import { sql } from "kysely";
import type { Database, Part } from "../core/database.ts";
import { createTasks, longTasks } from "./long-tasks.ts";
import { nestRuns } from "./nest-runs.ts";
import { toColumns, toRun } from "./rows.ts";
import { createRuns, type RunRow, type RunTables } from "./tables.ts";

/** Which runs to list. `latest` leaves out those that a retry has replaced. */
export type RunFilter = {
  repo?: string;
  issue?: number;
  states?: ShownState[];
  latest?: boolean;
  since?: number;
  limit: number;
};

/** The runs. An issue has one latest run, and a run has one writer at a time. */
export type RunStore = {
  /** Stores an issue's next run. Gives nothing when its latest run is no longer `after`. */
  create(run: NewRun, after?: Run): Promise<Run | undefined>;
  /**
   * Stores what `transition` made of a run, unless someone else has changed it since it was read: then gives
   * nothing. A new status starts a new epoch.
   */
  save(run: Run, next: Run): Promise<Run | undefined>;
  /** Notes the files that a run's agent is changing. */
  touch(run: Run, files: string[]): Promise<void>;
  /** The epoch of each of these runs. A run whose epoch has moved on is in other hands. */
  epochs(ids: string[]): Promise<Map<string, number>>;
  get(id: string): Promise<Run | undefined>;
  /** The runs that passes must look at; oldest first. */
  active(): Promise<Run[]>;
  /** The latest run of each of these issues that has one. */
  latest(repo: string, issues: number[]): Promise<Run[]>;
  /** Most recently changed first. */
  list(filter: RunFilter): Promise<Run[]>;
};

const PARAMETERS_A_QUERY = 5000;

function open(db: Database<RunTables>): RunStore {
  const select = () => db.query.selectFrom("runs").selectAll();
  const tasks = longTasks();
  const maybe = async (row: RunRow | undefined, query = db.query) => row && tasks.fill(query, toRun(row));
  const all = (rows: RunRow[]) => Promise.all(rows.map((row) => tasks.fill(db.query, toRun(row))));

  return {
    create: (run, after) =>
      db.transaction("runs", async (tx, now) => {
        if (after) {
          const retired = tx.updateTable("runs").set({ latest: 0, active: 0, version: after.version + 1 });
          const { numUpdatedRows } = await retired
            .where("id", "=", after.id)
            .where("version", "=", after.version)
            .executeTakeFirst();
          if (numUpdatedRows === 0n) return undefined;
        }
        const row = {
          ...toColumns(run, await tasks.put(tx, run.task)),
          version: 1,
          epoch: 1,
          latest: 1,
          touched: "[]",
          createdAt: now,
          updatedAt: now,
        };
        const insert = tx
          .insertInto("runs")
          .values(row)
          .onConflict((conflict) => conflict.doNothing());
        return maybe(await insert.returningAll().executeTakeFirst(), tx);
      }),

    async save(run, next) {
      const epoch = run.epoch + Number(next.status !== run.status);
      const columns = toColumns(next, await tasks.put(db.query, next.task));
      // A run that a retry has replaced stays out of the passes, or two would follow one pull request.
      const active = sql<number>`latest * ${sql.lit(columns.active)}`;
      const update = db.query
        .updateTable("runs")
        .set({ ...columns, active, version: run.version + 1, epoch, updatedAt: db.nowSql() })
        .$if(next.work.head !== run.work.head, (query) => query.set({ touched: "[]" }));
      return maybe(
        await update
          .where("id", "=", run.id)
          .where("version", "=", run.version)
          .returningAll()
          .executeTakeFirst(),
      );
    },

    async touch({ id, epoch }, files) {
      await db.query
        .updateTable("runs")
        .set({ touched: JSON.stringify(files) })
        .where("id", "=", id)
        .where("epoch", "=", epoch)
        .execute();
    },

    async epochs(ids) {
      const some = db.query.selectFrom("runs").select(["id", "epoch"]).where("id", "in", ids);
      return new Map((ids.length > 0 ? await some.execute() : []).map(({ id, epoch }) => [id, epoch]));
    },

    get: async (id) => maybe(await select().where("id", "=", id).executeTakeFirst()),

    active: async () =>
      (await all(await select().where("active", "=", 1).execute())).sort((a, b) => a.createdAt - b.createdAt),

    async latest(repo, issues) {
      const runs: Run[] = [];
      for (let at = 0; at < issues.length; at += PARAMETERS_A_QUERY) {
        const some = issues.slice(at, at + PARAMETERS_A_QUERY);
        const rows = await select().where("issue", "in", some).where("repo", "=", repo).execute();
        runs.push(...(await all(rows.filter((row) => row.latest === 1))));
      }
      return runs;
    },

    async list({ repo, issue, states, latest, since, limit }) {
      let query = select().orderBy("updatedAt", "desc").limit(limit);
      if (repo !== undefined) query = query.where("repo", "=", repo);
      if (issue !== undefined) query = query.where("issue", "=", issue);
      if (states) query = query.where("state", "in", states);
      if (latest) query = query.where("latest", "=", 1);
      if (since !== undefined) query = query.where("updatedAt", ">=", since);
      return all(await query.execute());
    },
  };
}

export const runs: Part<RunTables, RunStore> = { migrations: [createRuns, nestRuns, createTasks], open };
