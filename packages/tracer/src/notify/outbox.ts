import type { DatabaseSync } from "node:sqlite";
import { atomically } from "../file/open-trace-file.ts";
import { DAY_MS } from "../file/prune.ts";
import type { Report } from "../problems.ts";
import { asLastSent, type LastSent, type Message } from "./notification.ts";

const MAX_UNSAVED = 1_000;

/**
 * Remembers in the trace file what was said and what is still to be sent, so that a restart neither
 * repeats nor loses a message. When the file fails, messages still go out: people may need to hear of it.
 */
export function createOutbox(db: DatabaseSync, report: Report) {
  const unsaved = new Map<string, LastSent>();

  function attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      report(error);
      return undefined;
    }
  }

  return {
    lastSent(key: string): LastSent | undefined {
      const saved = () => db.prepare("select kind, at from notified where key = ?").get(key);
      return unsaved.get(key) ?? (attempt(saved) as LastSent | undefined);
    },
    add(message: Message, targets: string[]): void {
      const { id, key } = message;
      const { kind, at } = asLastSent(message);
      if (unsaved.size >= MAX_UNSAVED) unsaved.clear();
      unsaved.set(key, { kind, at });
      attempt(() => {
        atomically(db, () => {
          db.prepare("replace into notified values (?, ?, ?)").run(key, kind, at);
          const queue = db.prepare("replace into outbox values (?, ?, ?, ?)");
          for (const target of targets) queue.run(target, id, at, JSON.stringify(message));
        });
        unsaved.delete(key);
        report();
      });
    },
    remove(target: string, id: string): void {
      attempt(() => db.prepare("delete from outbox where target = ? and id = ?").run(target, id));
    },
    /** What an earlier process left unsent in the last day. */
    unsent(target: string, now: number): Message[] {
      const query = "select message from outbox where target = ? and at > ? order by rowid";
      const rows = attempt(() => db.prepare(query).all(target, now - DAY_MS)) ?? [];
      return rows.map((row) => JSON.parse(String(row.message)));
    },
  };
}
