import { StoreError } from "./store-error.ts";

// https://sqlite.org/rescode.html
const BUSY = 5;
const READONLY = 8;
const IOERR = 10;
const CORRUPT = 11;
const FULL = 13;
const CANTOPEN = 14;
const NOTADB = 26;

function primaryCode(error: unknown): number | undefined {
  return error instanceof Error && "errcode" in error ? Number(error.errcode) & 0xff : undefined;
}

/** Whether another connection holds the lock that a statement needs. */
export function isBusy(error: unknown): boolean {
  return primaryCode(error) === BUSY;
}

/** The error for a file that SQLite cannot make sense of. */
export function damagedFile(file: string, cause: string): StoreError {
  return new StoreError(
    "damaged",
    `${file} is damaged (${cause})`,
    "Restore it from a backup, or move it and its -wal and -shm files away to start with an empty history.",
  );
}

/** Turns a fault of the file into a StoreError. Any other error is returned as it is. */
export function explainSqliteError(error: unknown, file: string): unknown {
  const cause = error instanceof Error ? error.message : "";
  switch (primaryCode(error)) {
    case BUSY:
      return new StoreError(
        "locked",
        `${file} is locked by another process`,
        "Close the program that is writing to it, such as a database browser, and try again.",
      );
    case CORRUPT:
    case NOTADB:
      return damagedFile(file, cause);
    case FULL:
    case IOERR:
      return new StoreError(
        "full",
        `${file} cannot be written (${cause})`,
        "Free some space on its disk, or point stateDir at another disk.",
      );
    case READONLY:
    case CANTOPEN:
      return new StoreError(
        "misconfigured",
        `${file} cannot be opened for writing (${cause})`,
        "Check that this user owns the file and its folder, or point stateDir elsewhere.",
      );
    default:
      return error;
  }
}
