import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { checkNode } from "../check-input.ts";
import { messageOf, TracerInputError } from "../problems.ts";

/** Numbered by position, and only ever added to. `pragma user_version` counts those that a file has had. */
const MIGRATIONS = [
  `create table records (
     seq integer primary key, at integer not null, id text not null, type text not null,
     runId text, spanId text, name text not null, status text, attributes text not null
   );
   create index recordsByRun on records (runId);
   create table runs (
     id text primary key, name text not null, status text not null,
     startedAt integer not null, changedAt integer not null
   ) without rowid;
   create index runsByAge on runs (changedAt);
   create table notified (key text primary key, kind text not null, at integer not null) without rowid;
   create table outbox (
     target text not null, id text not null, at integer not null, message text not null,
     primary key (target, id)
   );`,
];

/** SQLite's name for a database that has no file. */
export const IN_MEMORY = ":memory:";

const BUSY_TIMEOUT_MS = 5_000;
const SQLITE_BUSY = 5;

/** Opens a trace file for writing, and makes or upgrades it. */
export function openForWriting(file: string): DatabaseSync {
  return explained(file, () => {
    // Closing a file drops the locks that this process has on it, so an existing one is left alone.
    if (file !== IN_MEMORY && !existsSync(file)) {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      closeSync(openSync(file, "a", 0o600));
    }
    return prepared(openDatabase(file, false), (db) => {
      const version = versionOf(db, file);
      // Each record is a commit, which writes whole pages: small ones cost less.
      if (version === 0) db.exec("pragma page_size = 2048");
      switchToWal(db);
      db.exec("pragma synchronous = normal");
      if (version === MIGRATIONS.length) return;
      atomically(db, () => {
        for (const migration of MIGRATIONS.slice(versionOf(db, file))) db.exec(migration);
        db.exec(`pragma user_version = ${MIGRATIONS.length}`);
      });
    });
  });
}

/** Lends a trace file to `read`, and changes nothing. Gives undefined while there is no such file. */
export function withTraceFile<T>(file: string, read: (db: DatabaseSync) => T): T | undefined {
  if (!existsSync(file)) return undefined;
  return explained(file, () => {
    // With no writer about, a read-only handle would leave -wal and -shm files behind.
    const db = openDatabase(file, existsSync(`${file}-wal`));
    try {
      return versionOf(db, file) === 0 ? undefined : read(db);
    } finally {
      db.close();
    }
  });
}

/** Runs `work` in a write transaction. */
export function atomically(db: DatabaseSync, work: () => void): void {
  db.exec("begin immediate");
  try {
    work();
    db.exec("commit");
  } finally {
    if (db.isTransaction) db.exec("rollback");
  }
}

function openDatabase(file: string, readOnly: boolean): DatabaseSync {
  // Node 22 prints an ExperimentalWarning when it loads the module, and a library prints nothing.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  const sqlite = process.getBuiltinModule("node:sqlite");
  process.emitWarning = emitWarning;
  return new sqlite.DatabaseSync(file, { readOnly, timeout: BUSY_TIMEOUT_MS });
}

function prepared(db: DatabaseSync, prepare: (db: DatabaseSync) => void): DatabaseSync {
  try {
    prepare(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

// When two processes switch a new file at once, SQLite fails one of them without waiting.
function switchToWal(db: DatabaseSync): void {
  const deadline = performance.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      db.exec("pragma journal_mode = wal");
      return;
    } catch (error) {
      if (codeOf(error) !== SQLITE_BUSY || performance.now() > deadline) throw error;
    }
  }
}

function versionOf(db: DatabaseSync, file: string): number {
  const version = Number(db.prepare("pragma user_version").get()?.user_version);
  if (version <= MIGRATIONS.length) return version;
  throw new TracerInputError(
    `${file} was written by a newer version (format ${version}; this one knows ${MIGRATIONS.length}). ` +
      "Upgrade, or move the file away. It was not changed.",
  );
}

function codeOf(error: unknown): number {
  return Number((error as { errcode?: number }).errcode) & 0xff;
}

function explained<T>(file: string, open: () => T): T {
  checkNode(process.versions.node);
  try {
    return open();
  } catch (error) {
    if (error instanceof TracerInputError) throw error;
    const remedy =
      codeOf(error) === SQLITE_BUSY
        ? "Close the program that has it locked."
        : "Check its disk and its owner. If it is damaged, move it away: only old traces are lost.";
    throw new Error(`The trace file ${file} cannot be used (${messageOf(error)}). ${remedy}`);
  }
}
