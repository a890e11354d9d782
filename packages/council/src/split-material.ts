import type { Exhibit, Line } from "./material.ts";
import { showPath } from "./text.ts";

const showLine = ({ number, mark, text }: Line): string => `${number} ${mark}${text}\n`;

function showHeading({ path, notes }: Exhibit): string {
  return `=== ${showPath(path)}${notes.length > 0 ? ` (${notes.map(showPath).join(", ")})` : ""}\n`;
}

/** Writes files as the models see them: each line after its number, so that findings can cite it. */
export function showFiles(files: Exhibit[]): string {
  const showFile = (file: Exhibit): string => {
    const lines = file.lines.map((line, at) => {
      const gap = line.number > (file.lines[at - 1]?.number ?? line.number) + 1;
      return gap ? `…\n${showLine(line)}` : showLine(line);
    });
    return showHeading(file) + lines.join("");
  };
  return files.map(showFile).join("").trimEnd();
}

const sizeOf = (file: Exhibit): number => Buffer.byteLength(showFiles([file])) + 2;

/** Groups items, in order, so that no group of several is larger than `room`. */
export function pack<T>(items: T[], room: number, size: (item: T) => number): T[][] {
  const groups: T[][] = [];
  let left = -1;
  for (const item of items) {
    const needed = size(item);
    if (needed > left) {
      groups.push([]);
      left = room;
    }
    groups.at(-1)?.push(item);
    left -= needed;
  }
  return groups;
}

/** Splits files into parts of at most `room` bytes: by file, a large file by line, a huge line anywhere. Nothing is dropped. */
export function splitFiles(files: Exhibit[], room: number): Exhibit[][] {
  const pieces = files.flatMap((file) => (sizeOf(file) <= room ? [file] : splitFile(file, room)));
  return pack(pieces, room, sizeOf);
}

/** As much of the files' related code as fits in `room` bytes. The files take turns, so that each gets some. */
export function pickRelated(files: Exhibit[], room: number): Exhibit[] {
  const offered = files.flatMap(({ related = [] }) => related.map((exhibit, turn) => ({ exhibit, turn })));
  const picked = new Map<string, Exhibit>();
  let left = room;
  for (const { exhibit } of offered.sort((a, b) => a.turn - b.turn)) {
    const key = `${exhibit.path}:${exhibit.lines[0]?.number}`;
    if (picked.has(key) || sizeOf(exhibit) > left) continue;
    picked.set(key, exhibit);
    left -= sizeOf(exhibit);
  }
  return [...picked.values()];
}

function splitFile(file: Exhibit, room: number): Exhibit[] {
  const notes = [...file.notes, "one piece of it"];
  const left = Math.max(100, room - sizeOf({ ...file, notes, lines: [] }));
  const size = (line: Line): number => Buffer.byteLength(showLine(line)) + "…\n".length * 2;
  // A code point takes at most four bytes.
  const piece = new RegExp(`.{1,${Math.floor((left - 20) / 4)}}`, "gsu");
  const lines = file.lines.flatMap((line) =>
    size(line) <= left ? [line] : (line.text.match(piece) ?? []).map((text) => ({ ...line, text })),
  );
  return lines.length === 0
    ? [file]
    : pack(lines, left, size).map((some) => ({ ...file, notes, lines: some }));
}
