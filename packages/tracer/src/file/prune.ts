import type { DatabaseSync } from "node:sqlite";
import { atomically } from "./open-trace-file.ts";

/** How much is kept. The size holds for the SQLite file and for the JSONL files, each on their own. */
export type Retention = { days: number; megabytes: number };

export const DAY_MS = 86_400_000;
export const MEGABYTE = 1_048_576;
const OLDEST_RECORDS = "select seq, runId from records order by seq limit 200";

/** Deletes what is too old, then the oldest of what is too much. Runs go whole, unless they are active. */
export function prune(db: DatabaseSync, retention: Retention, now: number, activeRuns: string[]): void {
  const cutoff = now - retention.days * DAY_MS;
  const deleteRuns = (condition: string, ...values: number[]) => {
    const chosen = db.prepare(`delete from runs where ${condition}
      and id not in (select value from json_each(?)) returning id`);
    const deleteRecords = db.prepare("delete from records where runId = ?");
    for (const { id } of chosen.all(...values, JSON.stringify(activeRuns))) deleteRecords.run(String(id));
  };
  const usedBytes = db.prepare(`select (page_count - freelist_count) * page_size as bytes
    from pragma_page_count, pragma_freelist_count, pragma_page_size`);
  const oldest = db.prepare(`select max(seq) as seq from (${OLDEST_RECORDS})`);

  atomically(db, () => {
    deleteRuns("changedAt < ?", cutoff);
    db.prepare("delete from records where runId is null and at < ?").run(cutoff);
    db.prepare("delete from notified where at < ?").run(cutoff);
    db.prepare("delete from outbox where at < ?").run(now - DAY_MS);

    while (Number(usedBytes.get()?.bytes) > retention.megabytes * MEGABYTE) {
      const seq = oldest.get()?.seq ?? null;
      if (seq === null) break;
      deleteRuns(`id in (select runId from (${OLDEST_RECORDS}))`);
      db.prepare("delete from records where seq <= ?").run(seq);
    }
  });
}
