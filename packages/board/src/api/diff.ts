import { parseDiff } from "@nightloom/git";
import type { Diff, DiffFile, DiffLine } from "../answers.ts";

// A lock file or a bundle must not freeze the page, or crowd out the files after it.
const MOST_CHARACTERS = 4_000_000;
const MOST_LINES_A_FILE = 1500;
const MOST_LINES = 10_000;

/** A unified diff as files of numbered lines, cut to what a page can show. */
export function layOutDiff(text: string): Omit<Diff, "commit"> {
  const isWhole = text.length <= MOST_CHARACTERS;
  let room = MOST_LINES;
  const files = parseDiff(text.slice(0, MOST_CHARACTERS)).map((file): DiffFile => {
    const { path, oldPath, added, removed } = file;
    const status = file.status === "copied" ? "added" : file.status;
    const lines = file.lines.slice(0, Math.min(room, MOST_LINES_A_FILE)).map(shown);
    room -= lines.length;
    const from = oldPath !== path ? oldPath : undefined;
    return { path, status, from, added, removed, lines, cut: lines.length < file.lines.length };
  });
  return { files, note: isWhole ? undefined : "This diff is too large to show whole." };
}

/** Elsewhere an escape sequence is dropped. In code under review, nothing may go unseen. */
function shown(line: DiffLine): DiffLine {
  return { ...line, text: line.text.replace(/\r$/, "").replaceAll("\u001b", "␛") };
}
