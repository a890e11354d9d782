import { existsSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler, sql } from "kysely";
import type { Connection } from "./database.ts";
import { loadSqlite } from "./load-sqlite.ts";
import { flushLogOf, SharedFlush } from "./shared-flush.ts";
import { sqliteDriver } from "./sqlite-driver.ts";
import { explainSqliteError } from "./sqlite-errors.ts";

type SqliteOptions = { readOnly?: boolean; clock?: () => number; busyTimeoutMs?: number };

/** A commit is on the disk before it returns, so a power cut loses none. macOS needs `fullfsync` for that. */
const DURABLE = ["journal_mode = wal", "synchronous = full", "fullfsync = on"];

/** Opens a SQLite file, or ":memory:". */
export async function connectSqlite(file: string, options: SqliteOptions): Promise<Connection> {
  const { readOnly = false, clock = Date.now, busyTimeoutMs = 15_000 } = options;
  const sqlite = openFile(file, readOnly);
  const driver = sqliteDriver(sqlite, file, busyTimeoutMs);
  const query = new Kysely<unknown>({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new SqliteAdapter(),
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });

  const pragmas = readOnly ? ["query_only = on"] : DURABLE;
  try {
    for (const pragma of pragmas) await sql.raw(`pragma ${pragma}`).execute(query);
  } catch (error) {
    await query.destroy();
    throw error;
  }

  const flush = new SharedFlush(() => flushLogOf(file));
  /** Every model call waits for a transaction on spend, so a burst of those shares its flush. */
  const transaction: Connection["transaction"] = (lock, work) =>
    query.connection().execute(async (connection) => {
      const isShared = lock === "spend" && flush.isInBurst;
      if (isShared) sqlite.exec("pragma synchronous = normal");
      try {
        const result = await connection.transaction().execute((tx) => work(tx, clock()));
        if (isShared) flush.owed();
        else if (lock === "spend") flush.flushed();
        return result;
      } finally {
        if (isShared) sqlite.exec("pragma synchronous = full");
      }
    });

  return {
    dialect: "sqlite",
    location: file,
    columns: { id: sql`integer primary key autoincrement`, bytes: sql`blob` },
    query,
    transaction,
    now: async () => clock(),
    nowSql: () => sql.val(clock()),
    async hasTable(name) {
      const { rows } = await sql`select 1 from sqlite_schema where name = ${name}`.execute(query);
      return rows.length > 0;
    },
    close: () => flush.flushNow().then(() => query.destroy()),
  };
}

function openFile(file: string, readOnly: boolean): DatabaseSync {
  try {
    // A read-only handle leaves behind the -wal and -shm files that it makes, and any other handle
    // folds an existing -wal file into the database. This choice changes the folder in neither case.
    return new (loadSqlite().DatabaseSync)(file, { readOnly: readOnly && existsSync(`${file}-wal`) });
  } catch (error) {
    throw explainSqliteError(error, file);
  }
}
