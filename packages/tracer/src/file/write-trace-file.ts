import type { DatabaseSync } from "node:sqlite";
import { messageOf, type Report } from "../problems.ts";
import type { TraceRecord } from "../records.ts";
import { atomically } from "./open-trace-file.ts";
import { MEGABYTE, prune, type Retention } from "./prune.ts";

const MAX_BACKLOG = 10_000;
const RETRY_MS = 1_000;
const PRUNE_EVERY_MS = 3_600_000;
const ROW_OVERHEAD_BYTES = 150;
/** A run keeps its last log entries. */
const MAX_LOG_ENTRIES = 2_000;
const TRIM_LOG_EVERY = 200;

type WriterOptions = { retention: Retention; clock: () => number; report: Report };

/** Commits each record before `write` returns. While the file fails, records wait in memory. */
export function traceFileWriter(db: DatabaseSync, { retention, clock, report }: WriterOptions) {
  const insert = db.prepare(`insert into records (at, id, type, runId, spanId, name, status, attributes)
    values (?, ?, ?, ?, ?, ?, ?, ?)`);
  const saveRun = db.prepare(`insert into runs values (?, ?, ?, ?, ?)
    on conflict (id) do update set status = excluded.status, changedAt = excluded.changedAt`);
  const trimLog = db.prepare(`delete from records where seq in (select seq from records
    where runId = ? and type = 'log' order by seq desc limit -1 offset ${MAX_LOG_ENTRIES})`);

  const logCounts = new Map<string, number>();
  const backlog: TraceRecord[] = [];
  let retry: NodeJS.Timeout | undefined;
  let pruned = { at: Number.NEGATIVE_INFINITY, bytesSince: 0 };

  function add({ at, id, type, runId, spanId, name, status, attributes }: TraceRecord): void {
    const json = JSON.stringify(attributes);
    insert.run(at, id, type, runId, spanId, name, status, json);
    pruned.bytesSince += json.length + ROW_OVERHEAD_BYTES;
    if (runId === null) return;
    if (type === "run-start" || type === "run-end") saveRun.run(runId, name, status ?? "running", at, at);
    if (type === "run-start") logCounts.set(runId, 0);
    const logged = logCounts.get(runId);
    if (type === "log" && logged !== undefined) logCounts.set(runId, logged + 1);
    if (logged && (type === "run-end" || (type === "log" && logged % TRIM_LOG_EVERY === 0)))
      trimLog.run(runId);
    if (type === "run-end") logCounts.delete(runId);
  }

  function pruneIfDue(): void {
    const now = clock();
    const hasGrown = pruned.bytesSince > (retention.megabytes * MEGABYTE) / 20;
    if (!hasGrown && Math.abs(now - pruned.at) < PRUNE_EVERY_MS) return;
    pruned = { at: now, bytesSince: 0 };
    try {
      prune(db, retention, now, [...logCounts.keys()]);
    } catch (error) {
      report(`old traces cannot be deleted (${messageOf(error)})`);
    }
  }

  function commit(record: TraceRecord): void {
    try {
      if (record.type === "run-start" || record.type === "run-end") atomically(db, () => add(record));
      else add(record);
    } catch (error) {
      backlog.push(record);
      hold(error);
      return;
    }
    pruneIfDue();
  }

  function hold(error: unknown): void {
    retry = setTimeout(writeBacklog, RETRY_MS).unref();
    report(`${messageOf(error)}; records wait in memory until the file can be written again`);
  }

  function writeBacklog(): void {
    clearTimeout(retry);
    try {
      atomically(db, () => backlog.forEach(add));
      backlog.length = 0;
      report();
    } catch (error) {
      hold(error);
    }
  }

  // Waiting for a lock stops the whole process, so the wait is short and the backlog does the rest.
  db.exec("pragma busy_timeout = 100");

  return {
    write(record: TraceRecord): void {
      if (backlog.length === 0) commit(record);
      else if (backlog.length < MAX_BACKLOG) backlog.push(record);
      else report(`over ${MAX_BACKLOG} records wait; newer ones are lost`);
    },
    /** A last try for the backlog. */
    finish(): void {
      if (backlog.length > 0) writeBacklog();
      clearTimeout(retry);
      if (backlog.length > 0) report(`${backlog.length} records could not be written, and are lost`);
    },
  };
}
