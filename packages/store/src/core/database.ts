import type { Expression, Kysely, RawBuilder, Transaction } from "kysely";

/** What a part runs its queries on: the same on SQLite and PostgreSQL. */
export type Database<Tables> = {
  dialect: "sqlite" | "postgres";
  /** For single statements. Inside `transaction`, use its `tx`: SQLite has only the one connection. */
  query: Kysely<Tables>;
  /**
   * Runs `work` atomically while no other transaction with the same `lock` runs, in any process.
   * `now` is the time at which the lock was won. `work` should wait for nothing but its queries.
   */
  transaction<T>(lock: string, work: (tx: Transaction<Tables>, now: number) => Promise<T>): Promise<T>;
  /** The time that all processes on this store share, in epoch milliseconds. */
  now(): Promise<number>;
  /** The same time as an expression, which saves a round trip. */
  nowSql(): RawBuilder<number>;
};

/** An open database, before a part has said which tables it expects there. */
export type Connection = Database<unknown> & {
  /** The file or URL, safe to print. */
  location: string;
  columns: ColumnTypes;
  /** The migrations that a PostgreSQL database, opened only for reading, has not had. */
  pending?: Migration[];
  hasTable(name: string): Promise<boolean>;
  /** On PostgreSQL, runs a library's own SQL, which may be several statements. */
  executeSql?(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  close(): Promise<void>;
};

/** The column types that the two databases spell differently. */
type ColumnTypes = {
  /** A primary key that counts up by itself and is never used twice. */
  id: Expression<unknown>;
  bytes: Expression<unknown>;
};

/** One change to the schema. It is known by its name, such as "002-health", and adds no rows. */
export type Migration = { name: string; up(db: Kysely<unknown>, columns: ColumnTypes): Promise<void> };

/** One feature's tables and queries. */
export type Part<Tables, Queries> = { migrations: Migration[]; open(db: Database<Tables>): Queries };

/** PostgreSQL cannot hold a NUL in text, and a program's output may have one. Both databases get U+FFFD. */
export function withoutNul(parameter: unknown): unknown {
  return typeof parameter === "string" ? parameter.replaceAll("\0", "\uFFFD") : parameter;
}
