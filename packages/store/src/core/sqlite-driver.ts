import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import type { DatabaseConnection, Driver, QueryResult } from "kysely";
import { withoutNul } from "./database.ts";
import { explainSqliteError, isBusy } from "./sqlite-errors.ts";

const MAX_CACHED_STATEMENTS = 500;
const MAX_RETRY_PAUSE_MS = 25;

/** A kysely driver on one `node:sqlite` connection. */
export function sqliteDriver(sqlite: DatabaseSync, file: string, busyTimeoutMs: number): Driver {
  const statements = new Map<string, { statement: StatementSync; returnsRows: boolean }>();

  function prepare(text: string) {
    const cached = statements.get(text);
    if (cached) return cached;
    if (statements.size >= MAX_CACHED_STATEMENTS) statements.clear();
    const statement = sqlite.prepare(text);
    const prepared = { statement, returnsRows: statement.columns().length > 0 };
    statements.set(text, prepared);
    return prepared;
  }

  function runOnce<Row>(text: string, values: SQLInputValue[]): QueryResult<Row> {
    const { statement, returnsRows } = prepare(text);
    if (returnsRows) return { rows: statement.all(...values) as Row[] };
    return { rows: [], numAffectedRows: BigInt(statement.run(...values).changes) };
  }

  // SQLite's own busy timeout would block the event loop, and with it every stream that the gateway serves.
  async function run<Row>(text: string, parameters: readonly unknown[] = []): Promise<QueryResult<Row>> {
    const values = parameters.map(withoutNul) as SQLInputValue[];
    const deadline = performance.now() + busyTimeoutMs;
    for (let attempt = 1; ; attempt++) {
      try {
        return runOnce(text, values);
      } catch (error) {
        if (!isBusy(error) || performance.now() >= deadline) throw explainSqliteError(error, file);
      }
      await sleep(Math.min(attempt, MAX_RETRY_PAUSE_MS));
    }
  }

  const connection: DatabaseConnection = {
    executeQuery: (query) => run(query.sql, query.parameters),
    streamQuery() {
      throw new Error("The store does not stream queries; read them in pages.");
    },
  };

  return {
    async init() {},
    acquireConnection: async () => connection,
    async releaseConnection() {},
    async beginTransaction(_, { accessMode }) {
      await run(accessMode === "read only" ? "begin" : "begin immediate");
    },
    async commitTransaction() {
      await run("commit");
    },
    async rollbackTransaction() {
      // On a full disk SQLite has already rolled back.
      if (sqlite.isTransaction) await run("rollback");
    },
    async destroy() {
      sqlite.close();
    },
  };
}
