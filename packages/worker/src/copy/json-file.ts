import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

/** Reads a file that `saveJson` wrote. */
export function loadJson<T>(file: string): T | undefined {
  const text = existsSync(file) && readFileSync(file, "utf8");
  return text ? JSON.parse(text) : undefined;
}

/** Replaces a file at one stroke. Without `flush`, which can be slow, a power cut may leave it empty. */
export function saveJson(file: string, value: unknown, { flush = true } = {}): void {
  writeFileSync(`${file}.new`, JSON.stringify(value), { flush });
  renameSync(`${file}.new`, file);
}
