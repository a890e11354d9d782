import { checkText } from "./check-input.ts";
import { readSlot } from "./read-slot.ts";
import { type Problem, type Slot, SPARE_MARK } from "./slot.ts";

/** A line exactly as it was saved, with its line end, and what it means. */
export type PoolLine = { text: string } & (
  | { kind: "slot"; slot: Slot }
  | { kind: "fallback" }
  | { kind: "exclusion"; providers: string[] }
  | { kind: "problem"; message: string }
  | { kind: "other" }
);

/** What a pool file holds. A line with a problem gives no slot. */
export type Pool = {
  slots: Slot[];
  problems: Problem[];
  /** Providers that scans leave out, in lower case. */
  excludedProviders: string[];
};

const FALLBACK = /^(?:\[\s*fallback\s*\]\s*(?:#.*)?|#\s*[-–—]+\s*fallback\s*[-–—]+\s*(?:#.*)?)$/i;
const EXCLUSION = /^#\s*exclude-providers?\s*:([^#]*)/i;

/** Reads the text of a `pool.txt`. Each mistake in it is a problem with its line. */
export function parsePool(text: string): Pool {
  checkText("The pool file's text", text);
  const pool: Pool = { slots: [], problems: [], excludedProviders: [] };
  for (const [index, line] of readLines(text).entries()) {
    if (line.kind === "slot") pool.slots.push(line.slot);
    if (line.kind === "exclusion") pool.excludedProviders.push(...line.providers);
    if (line.kind === "problem") pool.problems.push({ line: index + 1, message: line.message });
  }
  return pool;
}

/** Splits a pool into lines whose texts, joined, are the file again. */
export function readLines(file: string): PoolLine[] {
  if (file.includes("\0")) {
    return [{ text: file, kind: "problem", message: "this is not UTF-8 text; save the file as UTF-8" }];
  }
  const seen = new Map<string, number>();
  let fallback = false;
  return (file.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? []).map((text, index): PoolLine => {
    const line = readLine(text, fallback);
    fallback ||= line.kind === "fallback";
    if (line.kind !== "slot") return line;
    const name = line.slot.model.toLowerCase();
    const first = seen.get(name);
    if (first) {
      return { text, kind: "problem", message: `"${line.slot.model}" is already on line ${first}; keep one` };
    }
    seen.set(name, index + 1);
    return line;
  });
}

function readLine(text: string, fallback: boolean): PoolLine {
  // To JavaScript a byte order mark is white space too.
  const clean = text.replace(/\s+/g, " ").trim();
  if (FALLBACK.test(clean)) return { text, kind: "fallback" };
  const excluded = EXCLUSION.exec(clean)?.[1];
  if (excluded !== undefined) {
    const providers = excluded.toLowerCase().match(/[^\s,]+/g);
    if (providers) return { text, kind: "exclusion", providers };
    return { text, kind: "problem", message: "this excludes nothing; write # exclude-provider: NAME" };
  }
  const words = clean.split("#", 1)[0]?.trim();
  if (!words) return { text, kind: "other" };
  const read = readSlot(words, fallback);
  if ("mistake" in read) return { text, kind: "problem", message: read.mistake };
  const isSpare = fallback && clean.slice(words.length).trim().toLowerCase() === SPARE_MARK;
  return { text, kind: "slot", slot: isSpare ? { ...read.slot, spare: true } : read.slot };
}
