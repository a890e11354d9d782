import { stripVTControlCharacters } from "node:util";
import { readGitHeader, readPath, withoutPrefix } from "./git-path.ts";
import { type Exhibit, MaterialError } from "./material.ts";

type Hunk = { next: number; oldLeft: number; newLeft: number; deletesFile: boolean };
type Reading = {
  files: Exhibit[];
  hunk?: Hunk /** Set from `diff --git` to its `+++`. */;
  git?: { prefixed: boolean };
};

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
/** What follows a hunk in the output of diff, svn, git log and git format-patch. */
const NEXT_PATCH = /^(diff |Index: |Binary files |Only in |(commit|From) [0-9a-f]{7})/;
const NOTE = /^(?:(?:new|deleted) file(?= mode)|(?:old|new) mode \d+)/;

/**
 * Reads a unified diff, from git or `diff -u`. A hunk's counts only settle what is ambiguous: diffs that were
 * edited or written by a model often have them wrong, and no changed line may go unread for that.
 */
export function parseDiff(text: string, name = "the diff"): Exhibit[] {
  const coloured = text.startsWith("\x1b") || text.includes("\n\x1b");
  const lines = (coloured ? stripVTControlCharacters(text) : text)
    .replace(/^\uFEFF/, "")
    .trimEnd()
    .split(text.includes("\n") ? /\r{0,2}\n/ : "\r");
  const reading: Reading = { files: [] };
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (line.startsWith("diff --git ")) startGitFile(reading, line);
    else if (isFileHeader(lines, at, reading.hunk)) nameFile(reading, line, lines[++at] ?? "");
    else if (line.startsWith("@@")) startHunk(reading, line, `${name}:${at + 1}`);
    else if (!readHunkLine(reading, line)) readHeaderLine(reading, line);
  }
  if (reading.files.length === 0 && text.trim() !== "") {
    throw new MaterialError(`${name} is not a unified diff; make one with "git diff" or "diff -u", in UTF-8`);
  }
  const hollow = reading.files.find((file) => !file.binary && file.lines.length + file.notes.length === 0);
  if (hollow)
    throw new MaterialError(`${name} names ${hollow.path} but holds no change to it; was the diff cut off?`);
  return reading.files;
}

function startFile(reading: Reading, path: string): Exhibit {
  const file: Exhibit = { path, notes: [], binary: false, lines: [] };
  reading.files.push(file);
  reading.hunk = reading.git = undefined;
  return file;
}

function startGitFile(reading: Reading, line: string): void {
  const { path, prefixed } = readGitHeader(line.slice("diff --git ".length).trimEnd());
  startFile(reading, path);
  reading.git = { prefixed };
}

/** Inside a hunk, `--- x` and `+++ y` can also be a removed `-- x` and an added `++ y`. */
function isFileHeader(lines: string[], at: number, hunk?: Hunk): boolean {
  if (!lines[at]?.startsWith("--- ") || !lines[at + 1]?.startsWith("+++ ")) return false;
  if (!hunk) return true;
  return HUNK.test(lines[at + 2] ?? "") && !(hunk.oldLeft === 1 && hunk.newLeft === 1);
}

function nameFile(reading: Reading, oldLine: string, newLine: string): void {
  const [before, after] = [readPath(oldLine.slice(4)), readPath(newLine.slice(4))];
  const named = after === "/dev/null" ? before : after;
  const prefixed = reading.git?.prefixed ?? before !== after;
  const file = (reading.git && reading.files.at(-1)) || startFile(reading, "");
  file.path = prefixed ? withoutPrefix(named) : named;
  reading.git = undefined;
}

function startHunk(reading: Reading, line: string, place: string): void {
  const [, oldStart, oldCount = "1", newStart, newCount = "1"] = HUNK.exec(line) ?? [];
  if (oldStart === undefined) {
    throw new MaterialError(
      `${place}: a hunk must start like "@@ -1,4 +1,5 @@"; for a merge, diff against one parent`,
    );
  }
  if (reading.files.length === 0) {
    throw new MaterialError(`${place}: this hunk names no file; put "--- a/FILE" and "+++ b/FILE" before it`);
  }
  reading.git = undefined;
  reading.hunk = {
    next: Math.max(1, Number(newStart)),
    oldLeft: Number(oldCount),
    newLeft: Number(newCount),
    deletesFile: newStart === "0" && newCount === "0",
  };
}

function readHunkLine(reading: Reading, line: string): boolean {
  const { hunk } = reading;
  if (!hunk) return false;
  if (line.startsWith("\\")) return true;
  const counted = hunk.oldLeft <= 0 && hunk.newLeft <= 0;
  if (NEXT_PATCH.test(line) || (counted && line === "-- ")) {
    reading.hunk = undefined;
    return false;
  }
  const first = line[0];
  const marked = first === "+" || first === "-" || first === " ";
  const mark = marked ? first : " ";
  reading.files.at(-1)?.lines.push({ mark, number: hunk.next, text: marked ? line.slice(1) : line });
  if (mark !== "+") hunk.oldLeft -= 1;
  if (mark !== "-") hunk.newLeft -= 1;
  if (mark !== "-" || hunk.deletesFile) hunk.next += 1;
  return true;
}

function readHeaderLine(reading: Reading, line: string): void {
  const file = reading.git && reading.files.at(-1);
  if (!file || file.binary) {
    const path = /^Binary files .* and (.*) differ$/.exec(line)?.[1];
    if (path) startFile(reading, withoutPrefix(readPath(path))).binary = true;
    return;
  }
  const [, verb, side, path = ""] = /^(rename|copy) (from|to) (.*)/.exec(line) ?? [];
  const note = NOTE.exec(line)?.[0];
  if (side === "to") file.path = readPath(path);
  else if (side) file.notes.push(`${verb === "copy" ? "copied" : "renamed"} from ${readPath(path)}`);
  else if (note) file.notes.push(note);
  else if (/^(Binary files |GIT binary patch)/.test(line)) file.binary = true;
}
