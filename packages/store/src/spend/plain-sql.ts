// Every model call waits for these queries, and building one with kysely takes several times as long as
// SQLite takes to run it. So they are plain text, with `?` for each value.
import { CompiledQuery, type Kysely, type QueryResult } from "kysely";
import type { Database } from "../core/database.ts";
import type { SpendTables } from "./tables.ts";

/** Statements differ by their number of rows, so short pages keep them few enough to stay prepared. */
const PAGE = 64;
const { query, queryId } = CompiledQuery.raw("");

/** Runs one statement. */
export type Sql = <Row>(text: string, values: readonly unknown[]) => Promise<QueryResult<Row>>;

export function plainSql(db: Kysely<SpendTables>, dialect: Database<unknown>["dialect"]): Sql {
  return (text, values) => {
    let count = 0;
    const spelled = dialect === "sqlite" ? text : text.replaceAll("?", () => `$${++count}`);
    return db.executeQuery({ query, queryId, sql: spelled, parameters: values });
  };
}

/** `(?, ?, ?)`, with a mark for each value. */
export const marks = (values: readonly unknown[]): string => `(?${", ?".repeat(values.length - 1)})`;

export function inPages<Row>(rows: readonly Row[]): Row[][] {
  const pages: Row[][] = [];
  for (let at = 0; at < rows.length; at += PAGE) pages.push(rows.slice(at, at + PAGE));
  return pages;
}

/** Makes a function that inserts rows into these columns. `tail` ends each statement. */
export function inserter<Row>(table: keyof SpendTables, columns: (keyof Row & string)[], tail = "") {
  const head = `insert into "${table}" ("${columns.join('", "')}") values ${marks(columns)}`;
  const further = `, ${marks(columns)}`;
  return async (sql: Sql, rows: readonly Row[]): Promise<void> => {
    for (const page of inPages(rows)) {
      const values: unknown[] = [];
      for (const row of page) for (const column of columns) values.push(row[column]);
      await sql(`${head}${further.repeat(page.length - 1)} ${tail}`, values);
    }
  };
}
