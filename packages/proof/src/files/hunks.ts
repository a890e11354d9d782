import { diffLines } from "diff";

/** Neighbouring lines that a change replaces. `line` is where they begin in the new text, from 1. */
export type Hunk = { line: number; before: string; after: string; offset: number };

// Comparing takes the square of this. A file that differs more counts as one hunk.
const MOST_EDITS = 2000;

/** The hunks between two texts of a file. */
export function hunksOf(before: string, after: string): Hunk[] {
  const parts = diffLines(before, after, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ line: 1, before, after, offset: 0 }];
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  let line = 1;
  let offset = 0;
  for (const { added, removed, value, count } of parts) {
    if (!added && !removed) open = undefined;
    else {
      if (!open) {
        open = { line, before: "", after: "", offset };
        hunks.push(open);
      }
      open[added ? "after" : "before"] += value;
    }
    if (removed) continue;
    line += count;
    offset += value.length;
  }
  return hunks;
}

/** The new text of a file, with one hunk as it was before. */
export function takeBack(text: string, { offset, before, after }: Hunk): string {
  return text.slice(0, offset) + before + text.slice(offset + after.length);
}

const COMMENT = /^(\/\/|#( |$)|\/\*.*\*\/$|\/\*\*?$|\*( |\/|$)|-- |$)/;

/** Whether a hunk changes more than comments and blank lines. */
export function changesCode({ before, after }: Hunk): boolean {
  const code = (text: string): string =>
    text
      .split("\n")
      .filter((line) => !COMMENT.test(line.trim()))
      .join("\n");
  return code(before) !== code(after);
}
