import type { Exhibit, Line } from "@nightloom/council";

/** A file up to this long is shown whole. */
const WHOLE_FILE_LINES = 300;
const LINES_AROUND = 30;

/** Adds the code around a file's changes. A text that does not match the diff is another version, and is not used. */
export function addContext(file: Exhibit, text: string): Exhibit {
  const source = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const kept = file.lines.filter(({ mark }) => mark !== "-");
  const plain = (line = ""): string => line.replace(/^\uFEFF/, "");
  const matches = kept.every(
    ({ number, text }) => number <= source.length && plain(source[number - 1]) === plain(text),
  );
  if (!matches || kept.every((line) => line.text.trim() === "")) return file;

  const reach = source.length <= WHOLE_FILE_LINES ? WHOLE_FILE_LINES : LINES_AROUND;
  const unchanged = (from: number, to: number): Line[] =>
    source.slice(from - 1, Math.max(0, to)).map((line, at) => ({ mark: " ", number: from + at, text: line }));
  let next = 1;
  let trailEnd = 0;
  const lines = file.lines.flatMap((line) => {
    const trail = unchanged(next, Math.min(trailEnd, line.number - 1));
    const lead = unchanged(Math.max(next + trail.length, line.number - reach), line.number - 1);
    next = line.mark === "-" ? line.number : line.number + 1;
    trailEnd = line.number + reach;
    return [...trail, ...lead, line];
  });
  return { ...file, lines: [...lines, ...unchanged(next, trailEnd)] };
}
