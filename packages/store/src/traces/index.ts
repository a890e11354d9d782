import type { StoredRecord, TraceReader, TraceSink } from "@nightloom/tracer";
import type { Part } from "../core/database.ts";
import { addRecords, createTraceRecords, type TraceTables, trimLogs } from "./trace-records.ts";

/** The traces of a whole fleet. It reads as a tracer's own SQLite file does. */
export type TraceStore = TraceReader & {
  /** A sink for `createTracer`. It deletes records that are older than `keepDays` (default: 30). */
  sink(options?: { keepDays?: number }): TraceSink;
};

const HOUR_MS = 3_600_000;

export const traces: Part<TraceTables, TraceStore> = {
  migrations: [createTraceRecords],
  open: (db) => ({
    sink({ keepDays = 30 } = {}) {
      let prunedAt = Number.NEGATIVE_INFINITY;
      return {
        name: "traces in the database",
        async write(records) {
          // Under one lock, records appear in the order of `seq`, so that a reader's cursor skips none.
          const now = await db.transaction("traces", async (tx, now) => {
            await addRecords(tx, records);
            await trimLogs(tx, records);
            return now;
          });
          if (Math.abs(now - prunedAt) < HOUR_MS) return;
          prunedAt = now;
          const cutoff = Math.floor(now - keepDays * 24 * HOUR_MS);
          await db.query.deleteFrom("trace_records").where("at", "<", cutoff).execute();
        },
      };
    },

    async records({ runId, types, after = 0, limit = 1_000, newest = false } = {}) {
      if (types?.length === 0) return [];
      let query = db.query.selectFrom("trace_records").selectAll().where("seq", ">", after);
      if (runId !== undefined) query = query.where("runId", "=", runId);
      if (types) query = query.where("type", "in", types);
      const rows = await query
        .orderBy("seq", newest ? "desc" : "asc")
        .limit(limit)
        .execute();
      if (newest) rows.reverse();
      return rows.map((row): StoredRecord => ({ ...row, attributes: JSON.parse(row.attributes) }));
    },
  }),
};
