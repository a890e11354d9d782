import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

/** Reads a file that `saveJson` wrote. */
export function loadJson<T>(file: string): T | undefined {
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

/** Replaces a file at one stroke, so that a crash or a power cut leaves the old one or the new. */
export function saveJson(file: string, value: unknown): void {
  writeFileSync(`${file}.new`, JSON.stringify(value), { flush: true });
  renameSync(`${file}.new`, file);
}
