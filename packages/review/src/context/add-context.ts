import type { Exhibit, Line } from "@nightloom/council";
import type { Range } from "./outline.ts";

/** A file up to this long is shown whole. */
const WHOLE_FILE_LINES = 300;
const LINES_AROUND = 30;

export const splitLines = (text: string): string[] => text.replace(/\r?\n$/, "").split(/\r?\n/);

/** Whether these are the lines that the diff leads to. Any others are another version, and must not be shown. */
export function matchesDiff({ lines }: Exhibit, source: string[]): boolean {
  const kept = lines.filter(({ mark }) => mark !== "-");
  const plain = (line = ""): string => line.replace(/^\uFEFF/, "");
  const isThere = ({ number, text }: Line) =>
    number <= source.length && plain(source[number - 1]) === plain(text);
  return kept.every(isThere) && kept.some(({ text }) => text.trim() !== "");
}

/** The file before the change, and the numbers there of the lines that were removed. */
export function undoDiff({ lines }: Exhibit, source: string[]): { text: string; removed: number[] } {
  const old: string[] = [];
  const removed: number[] = [];
  let next = 1;
  const copyUpTo = (end: number): void => {
    for (; next < end && next <= source.length; next++) old.push(source[next - 1] ?? "");
  };
  for (const { mark, number, text } of lines) {
    copyUpTo(number);
    if (mark === "+") next = number + 1;
    if (mark === "-") removed.push(old.push(text));
  }
  copyUpTo(Number.POSITIVE_INFINITY);
  return { text: old.join("\n"), removed };
}

/** Adds the code around a file's changes, and the lines of `ranges`. */
export function addContext(file: Exhibit, source: string[], ranges: Range[]): Exhibit {
  const reach = source.length <= WHOLE_FILE_LINES ? WHOLE_FILE_LINES : LINES_AROUND;
  const around = file.lines.map(({ number }) => ({ from: number - reach, to: number + reach }));
  const isWanted = new Uint8Array(source.length + 1);
  for (const { from, to } of [...around, ...ranges]) isWanted.fill(1, Math.max(1, from), to + 1);

  const lines: Line[] = [];
  let next = 1;
  const copyUpTo = (end: number): void => {
    for (; next < end && next <= source.length; next++) {
      if (isWanted[next]) lines.push({ mark: " ", number: next, text: source[next - 1] ?? "" });
    }
  };
  for (const line of file.lines) {
    copyUpTo(line.number);
    lines.push(line);
    if (line.mark !== "-") next = line.number + 1;
  }
  copyUpTo(Number.POSITIVE_INFINITY);
  return { ...file, lines };
}
