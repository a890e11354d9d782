// What a command that may change nothing reads, when the store itself is not as it needs it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { connectSqlite } from "./connect-sqlite.ts";
import type { Connection, Migration } from "./database.ts";
import { MIGRATIONS_TABLE, migrate } from "./migrate.ts";

type Clock = (() => number) | undefined;

/** For a store that does not exist yet. */
export function emptyStandIn(migrations: Migration[], clock: Clock): Promise<Connection> {
  return migrated(":memory:", migrations, clock);
}

/** For a SQLite store of an older version: a copy that is up to date, and is deleted when it is closed. */
export async function upgradedStandIn(
  older: Connection,
  migrations: Migration[],
  clock: Clock,
): Promise<Connection> {
  const folder = mkdtempSync(join(tmpdir(), "nightloom-store-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    const file = join(folder, "store.db");
    // This writes only to the copy, but counts as a write.
    await sql`pragma query_only = off`.execute(older.query);
    await sql`vacuum into ${file}`.execute(older.query);
    const copy = await migrated(file, migrations, clock);
    return { ...copy, close: () => copy.close().finally(remove) };
  } catch (error) {
    remove();
    throw error;
  }
}

/** For one part of a PostgreSQL store of an older version: its tables, copied to memory and brought up to date. */
export async function upgradedPart(
  older: Connection,
  migrations: Migration[],
  clock: Clock,
): Promise<Connection> {
  const copy = await connectSqlite(":memory:", { clock });
  await migrate(
    copy,
    migrations.filter((migration) => !older.pending?.includes(migration)),
  );
  const { rows: tables } = await sql<{ name: string }>`select name from sqlite_schema
    where type = 'table' and name not like 'sqlite%' and name != ${MIGRATIONS_TABLE} order by rowid`.execute(
    copy.query,
  );
  for (const { name } of tables) {
    const { rows } = await sql<object>`select * from ${sql.table(name)}`.execute(older.query);
    for (const row of rows) {
      const columns = sql.join(Object.keys(row).map((column) => sql.id(column)));
      await sql`insert into ${sql.table(name)} (${columns}) values (${sql.join(Object.values(row))})`.execute(
        copy.query,
      );
    }
  }
  return upToDate(copy, migrations);
}

async function migrated(file: string, migrations: Migration[], clock: Clock): Promise<Connection> {
  return upToDate(await connectSqlite(file, { clock }), migrations);
}

async function upToDate(connection: Connection, migrations: Migration[]): Promise<Connection> {
  await migrate(connection, migrations);
  await sql`pragma query_only = on`.execute(connection.query);
  return connection;
}
