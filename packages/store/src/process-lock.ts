// Named locks on a state folder, each with a file that says who holds it.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";

import { setTimeout as sleep } from "node:timers/promises";
import { isLocked, lock } from "./core/sqlite-lock.ts";
import { ensureStateFolder } from "./core/state-folder.ts";

/** The process that has a lock, and since when. */
export type LockHolder = { pid: number; host: string; since: number };

/** `holder` is undefined in the moment before a new holder has written its name. */
export type HeldLock = { kind: "held"; holder: LockHolder | undefined };

// A process that only asks about a lock is in the way for a moment.
const ATTEMPTS = 15;
const PAUSE_MS = 20;

/** Takes a named lock on a state folder, until `release` or the end of the process. */
export async function takeLock(
  stateDir: string,
  name: string,
): Promise<{ kind: "taken"; holder: LockHolder; release(): void } | HeldLock> {
  ensureStateFolder(stateDir);
  const { file, holderFile } = filesOf(stateDir, name);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const unlock = lock(file, "exclusive");
    if (unlock) return hold(unlock, holderFile);
    await sleep(PAUSE_MS);
  }
  return { kind: "held", holder: readHolder(holderFile) };
}

/** Says whether a live process has the lock. It changes nothing. */
export async function askLock(stateDir: string, name: string): Promise<{ kind: "free" } | HeldLock> {
  const { file, holderFile } = filesOf(stateDir, name);
  return existsSync(file) && isLocked(file)
    ? { kind: "held", holder: readHolder(holderFile) }
    : { kind: "free" };
}

function filesOf(stateDir: string, name: string) {
  return { file: join(stateDir, `${name}.lock`), holderFile: join(stateDir, `${name}.holder.json`) };
}

function hold(unlock: () => void, holderFile: string) {
  let isHeld = true;
  const release = () => {
    if (isHeld) rmSync(holderFile, { force: true });
    isHeld = false;
    unlock();
  };
  const holder: LockHolder = { pid: process.pid, host: hostname(), since: Date.now() };
  try {
    writeFileSync(`${holderFile}.new`, JSON.stringify(holder));
    renameSync(`${holderFile}.new`, holderFile);
  } catch (error) {
    release();
    throw error;
  }
  return { kind: "taken", holder, release } as const;
}

function readHolder(holderFile: string): LockHolder | undefined {
  try {
    return JSON.parse(readFileSync(holderFile, "utf8"));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}
