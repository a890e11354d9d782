import { existsSync } from "node:fs";

import { checkRights } from "./check-rights.ts";
import { connectSqlite } from "./connect-sqlite.ts";
import type { Connection, Migration } from "./database.ts";
import { migrate, pendingMigrations } from "./migrate.ts";
import { emptyStandIn, upgradedStandIn } from "./stand-in.ts";
import { ensureStateFolder, storeFile } from "./state-folder.ts";
import type { StoreError } from "./store-error.ts";

/** Where a store is, and how to open it. */
export type StoreOptions = {
  stateDir: string;
  /** A PostgreSQL URL. Left out: SQLite in `stateDir`. */
  database?: string | undefined;
  /** Creates and changes nothing. A store that does not exist yet reads as empty, and an older one as upgraded. */
  readOnly?: boolean;
  /** Replaces the machine's or the server's time, in whole epoch milliseconds. */
  clock?: () => number;
  /** How long another process may keep a write waiting. Default: 15 seconds. */
  busyTimeoutMs?: number;
  /**
   * Given, a statement waits up to a minute for a PostgreSQL that has gone away since the start, so that a
   * restart interrupts nothing. It is called when the waiting begins, and with nothing when it is over.
   */
  onAway?: ((error: StoreError | undefined) => void) | undefined;
};

/** Opens the database that the options name, with the schema that `migrations` describe. */
export async function connect(options: StoreOptions, migrations: Migration[]): Promise<Connection> {
  if (!options.readOnly) ensureStateFolder(options.stateDir);
  const connection = await connectAsItIs(options);
  if (!connection) return emptyStandIn(migrations, options.clock);
  try {
    if (options.readOnly) return await forReading(connection, migrations, options);
    await upgrade(connection, migrations);
    return connection;
  } catch (error) {
    await connection.close();
    throw error;
  }
}

/** Opens the database without a look at its schema. Read-only, a missing SQLite file gives undefined. */
export async function connectAsItIs(options: StoreOptions): Promise<Connection | undefined> {
  if (options.database !== undefined) {
    const { connectPostgres } = await import("./connect-postgres.ts");
    return connectPostgres(options.database, options);
  }
  const file = storeFile(options.stateDir);
  return options.readOnly && !existsSync(file) ? undefined : connectSqlite(file, options);
}

/** Brings a database's schema up to date, and checks that it can be written to. */
export async function upgrade(connection: Connection, migrations: Migration[]): Promise<void> {
  const newTables = (await pendingMigrations(connection, migrations)).length > 0;
  await checkRights(connection, { newTables });
  if (newTables) await migrate(connection, migrations);
}

async function forReading(
  connection: Connection,
  migrations: Migration[],
  { clock }: StoreOptions,
): Promise<Connection> {
  const pending = await pendingMigrations(connection, migrations);
  if (pending.length === 0) return connection;
  const isBlank = pending.length === migrations.length;
  // `openStore` reads each part that is behind from a copy of its own.
  if (!isBlank && connection.dialect === "postgres") return { ...connection, pending };
  const standIn = await (isBlank
    ? emptyStandIn(migrations, clock)
    : upgradedStandIn(connection, migrations, clock));
  await connection.close();
  return standIn;
}
