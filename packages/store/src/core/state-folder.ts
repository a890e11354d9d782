import { chmodSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { StoreError } from "./store-error.ts";

/** Where a state folder keeps its SQLite store. */
export function storeFile(stateDir: string): string {
  return join(stateDir, "store.db");
}

/** Makes the state folder if need be, and closes it to other users. */
export function ensureStateFolder(stateDir: string): void {
  try {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
    const { mode, uid } = statSync(stateDir);
    // A sticky folder, such as /tmp, is shared on purpose.
    if (mode & 0o077 && !(mode & 0o1000) && uid === process.getuid?.()) chmodSync(stateDir, 0o700);
  } catch (error) {
    throw unusableFolder(stateDir, error);
  }
}

/** The error for a state folder that cannot be made or written to. */
export function unusableFolder(stateDir: string, cause: unknown): StoreError {
  const { code, message } = cause as NodeJS.ErrnoException;
  return new StoreError(
    code === "ENOSPC" ? "full" : "misconfigured",
    `The state folder ${stateDir} cannot be used (${message})`,
    "Point stateDir at a folder that this user can write to.",
  );
}
