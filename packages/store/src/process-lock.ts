// A lock is an exclusive transaction on an empty SQLite file. The operating system frees it when its
// process dies, so there is no stale lock to detect and no process id to trust.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { loadSqlite } from "./core/load-sqlite.ts";
import { explainSqliteError, isBusy } from "./core/sqlite-errors.ts";
import { ensureStateFolder } from "./core/state-folder.ts";

/** The process that has a lock, and since when. */
export type LockHolder = { pid: number; host: string; since: number };

/** `holder` is undefined in the moment before a new holder has written its name. */
export type HeldLock = { kind: "held"; holder: LockHolder | undefined };

// A process that only asks about a lock is in the way for a moment.
const ATTEMPTS = 15;
const PAUSE_MS = 20;

// A connection that is garbage collected lets go of its lock.
const taken = new Set<DatabaseSync>();

/** Takes a named lock on a state folder, until `release` or the end of the process. */
export async function takeLock(
  stateDir: string,
  name: string,
): Promise<{ kind: "taken"; release(): void } | HeldLock> {
  ensureStateFolder(stateDir);
  const { file, holderFile } = filesOf(stateDir, name);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const db = openUnlessBusy(file, { readOnly: false }, "pragma journal_mode = memory; begin exclusive");
    if (db) return hold(db, holderFile);
    await sleep(PAUSE_MS);
  }
  return { kind: "held", holder: readHolder(holderFile) };
}

/** Says whether a live process has the lock. It changes nothing. */
export async function askLock(stateDir: string, name: string): Promise<{ kind: "free" } | HeldLock> {
  const { file, holderFile } = filesOf(stateDir, name);
  if (!existsSync(file)) return { kind: "free" };
  const db = openUnlessBusy(file, { readOnly: true }, "select count(*) from sqlite_schema");
  db?.close();
  return db ? { kind: "free" } : { kind: "held", holder: readHolder(holderFile) };
}

function filesOf(stateDir: string, name: string) {
  return { file: join(stateDir, `${name}.lock`), holderFile: join(stateDir, `${name}.holder.json`) };
}

function openUnlessBusy(
  file: string,
  options: { readOnly: boolean },
  statement: string,
): DatabaseSync | undefined {
  let db: DatabaseSync | undefined;
  try {
    db = new (loadSqlite().DatabaseSync)(file, options);
    db.exec(statement);
    return db;
  } catch (error) {
    db?.close();
    if (isBusy(error)) return undefined;
    throw explainSqliteError(error, file);
  }
}

function hold(db: DatabaseSync, holderFile: string) {
  const release = () => {
    if (!taken.delete(db)) return;
    rmSync(holderFile, { force: true });
    db.close();
  };
  taken.add(db);
  try {
    const holder: LockHolder = { pid: process.pid, host: hostname(), since: Date.now() };
    writeFileSync(`${holderFile}.new`, JSON.stringify(holder));
    renameSync(`${holderFile}.new`, holderFile);
  } catch (error) {
    release();
    throw error;
  }
  return { kind: "taken", release } as const;
}

function readHolder(holderFile: string): LockHolder | undefined {
  try {
    return JSON.parse(readFileSync(holderFile, "utf8"));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}
