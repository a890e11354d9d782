import { checkText, refuse } from "../check-input.ts";
import type { StoredRecord, TraceReader } from "../records.ts";
import { IN_MEMORY, withTraceFile } from "./open-trace-file.ts";

/** Reads a tracer's SQLite file. It holds nothing open, and a file that is not there yet reads as empty. */
export function readTraceFile(file: string): TraceReader {
  checkText("file", file);
  if (file === IN_MEMORY)
    refuse(`file is "${IN_MEMORY}", which cannot be read back. Name a file, or use sinks.`);
  return {
    async records({ runId, types, after = 0, limit = 1_000, newest = false } = {}) {
      const query = `select * from records where seq > :after
        ${runId === undefined ? "" : "and runId = :runId"}
        ${types ? "and type in (select value from json_each(:types))" : ""}
        order by seq ${newest ? "desc" : "asc"} limit :limit`;
      const values = {
        after,
        limit,
        ...(runId !== undefined && { runId }),
        ...(types && { types: JSON.stringify(types) }),
      };
      const rows = withTraceFile(file, (db) => db.prepare(query).all(values)) ?? [];
      if (newest) rows.reverse();
      return rows.map((row) => ({ ...row, attributes: JSON.parse(String(row.attributes)) }) as StoredRecord);
    },
  };
}
