import type { TraceRecord } from "@nightloom/tracer";
import type { Generated, Kysely } from "kysely";
import type { Migration } from "../core/database.ts";

export type TraceTables = {
  trace_records: Omit<TraceRecord, "attributes"> & { seq: Generated<number>; attributes: string };
};

/** A run keeps its last log entries, as it does in a tracer's own file. */
const MAX_LOG_ENTRIES = 2_000;

export const createTraceRecords: Migration = {
  name: "005-traces",
  async up(db, columns) {
    await db.schema
      .createTable("trace_records")
      .addColumn("seq", columns.id)
      .addColumn("at", "bigint", (column) => column.notNull())
      .addColumn("id", "text", (column) => column.notNull().unique())
      .addColumn("type", "text", (column) => column.notNull())
      .addColumn("runId", "text")
      .addColumn("spanId", "text")
      .addColumn("name", "text", (column) => column.notNull())
      .addColumn("status", "text")
      .addColumn("attributes", "text", (column) => column.notNull())
      .execute();
    await db.schema
      .createIndex("trace_records_by_run")
      .on("trace_records")
      .columns(["runId", "seq"])
      .execute();
    await db.schema.createIndex("trace_records_by_time").on("trace_records").column("at").execute();
  },
};

/** Adds the records that are not there yet: a batch comes again when the reply to its commit was lost. */
export async function addRecords(db: Kysely<TraceTables>, records: TraceRecord[]): Promise<void> {
  if (records.length === 0) return;
  const rows = records.map(({ at, id, type, runId, spanId, name, status, attributes }) => {
    return { at, id, type, runId, spanId, name, status, attributes: JSON.stringify(attributes) };
  });
  await db
    .insertInto("trace_records")
    .values(rows)
    .onConflict((conflict) => conflict.column("id").doNothing())
    .execute();
}

/** Deletes the oldest log entries of each run that has just added some. */
export async function trimLogs(db: Kysely<TraceTables>, added: TraceRecord[]): Promise<void> {
  for (const runId of new Set(added.filter(({ type }) => type === "log").map((record) => record.runId))) {
    const ofThisLog = { runId, type: "log" } as const;
    const newestToGo = db
      .selectFrom("trace_records")
      .select("seq")
      .where((where) => where.and(ofThisLog))
      .orderBy("seq", "desc")
      .limit(1)
      .offset(MAX_LOG_ENTRIES);
    await db
      .deleteFrom("trace_records")
      .where((where) => where.and(ofThisLog))
      .where("seq", "<=", newestToGo)
      .execute();
  }
}
