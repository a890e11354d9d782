import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { ForgeError } from "../core/forge-error.ts";

// These are synchronous on purpose: nothing else in the process can come between a read and its write.

/** The names in a folder, sorted. A folder that was never made has none. */
export function listFolder(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

/** Replaces a file whole or not at all, keeping its mode and following a link. */
export function writeText(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(path, text);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === "ENOSPC" || code === "EDQUOT"
      ? new ForgeError("unavailable", `${path}: the disk is full; free some space`)
      : new ForgeError("refused", `${path}: cannot be written (${code}); make its folder writable`);
  }
}

/** Reads a record that `writeJson` wrote, if there is one. */
export function readJson<T>(path: string): T | undefined {
  if (!existsSync(path)) return undefined;
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    throw new ForgeError("refused", `${path}: cannot be read (${(error as Error).message}); delete the file`);
  }
}

/** Writes a record as JSON. */
export function writeJson(path: string, record: object): void {
  writeText(path, `${JSON.stringify(record, null, 2)}\n`);
}
