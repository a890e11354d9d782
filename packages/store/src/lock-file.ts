import { closeSync, fstatSync, openSync, rmSync, statSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { loadSqlite } from "./core/load-sqlite.ts";

const SQLITE_BUSY = 5;

/** The system's locks belong to a whole process, so holders within this one are kept apart here. */
const held = new Set<string>();

/**
 * Takes an exclusive lock, or returns undefined if it is taken. The operating system holds it, by way of
 * SQLite: a live holder cannot lose it, however slow or frozen, and a dead one cannot keep it.
 * `file` is an absolute path, and is removed on release.
 */
export function tryLockFile(file: string): { release(): void } | undefined {
  if (held.has(file)) return undefined;
  const descriptor = openSync(file, "a", 0o600);
  const database = new (loadSqlite().DatabaseSync)(file);
  const close = (): void => {
    database.close();
    closeSync(descriptor);
  };
  if (!reserve(database)) return void close();
  // The last holder may have removed the file while it was being opened here.
  if (statSync(file, { throwIfNoEntry: false })?.ino !== fstatSync(descriptor).ino) {
    close();
    return tryLockFile(file);
  }
  held.add(file);
  return {
    release() {
      held.delete(file);
      rmSync(file, { force: true });
      close();
    },
  };
}

function reserve(database: DatabaseSync): boolean {
  try {
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return true;
  } catch (error) {
    if (error instanceof Error && "errcode" in error && error.errcode === SQLITE_BUSY) return false;
    throw error;
  }
}
