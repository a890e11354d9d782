import { readGitHeader, readPath, withoutPrefix } from "./git-path.ts";
import { CUT_OFF, type Exhibit, type Line, MaterialError } from "./material.ts";

type Hunk = {
  next: number;
  oldLeft: number;
  newLeft: number;
  /** Unchanged lines past its counts. Unless a changed line follows, they are the text round the diff. */
  surplus: Line[];
};

type Reading = {
  files: Exhibit[];
  hunk?: Hunk;
  /** Set from `diff --git` to its `+++`. A move names the file with no prefix to guess at. */
  git?: { prefixed: boolean; moved?: boolean };
  deletesFile?: boolean;
  /** In the message of a mail from git format-patch, which may quote anything. */
  inMessage?: boolean;
};

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: stripVTControlCharacters takes quadratic time
const COLOUR = /\x1b\[[\d;]*m/g;
const MAIL = /^From [0-9a-f]{40,64} /;
/** What follows a hunk in the output of diff, svn, git log and git format-patch. */
const NEXT_PATCH = /^(diff |Index: |Binary files |Submodule |(commit|From) [0-9a-f]{7})/;
const MODE = /^(new file mode|deleted file mode|old mode|new mode|index \S+) (\d{6})/;
const KINDS: Record<string, string> = {
  "100644": "not executable",
  "100755": "executable",
  "120000": "symbolic link",
  "160000": "submodule",
};

/** Lines that tell of a change without showing it. To pass over them would leave that change unread. */
const UNREADABLE: [RegExp, string][] = [
  [/^diff --(cc|combined) /, 'this is the combined diff of a merge; use "git show --first-parent"'],
  [/^\* Unmerged path /, "this file has a conflict; resolve it first"],
  [/^Only in [^:]+: /, 'this file is named but not shown; make the diff with "diff -ruN"'],
];

/**
 * Reads a unified diff, from git or `diff -u`. A hunk's counts only settle what is ambiguous: diffs that were
 * edited or written by a model often have them wrong, and no changed line may go unread for that.
 */
export function parseDiff(text: string, name = "the diff"): Exhibit[] {
  const lines = splitLines(text);
  const reading: Reading = { files: [] };
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (isMessage(reading, line)) continue;
    const refusal = UNREADABLE.find(([pattern]) => pattern.test(line));
    if (refusal) throw new MaterialError(`${name}:${at + 1}: ${refusal[1]}`);
    if (line.startsWith("diff --git ")) startGitFile(reading, line);
    else if (isFileHeader(lines, at, reading.hunk)) nameFile(reading, line, lines[++at] ?? "");
    else if (line.startsWith("@@")) startHunk(reading, line, `${name}:${at + 1}`);
    else if (!readHunkLine(reading, line)) readHeaderLine(reading, line);
  }

  checkFiles(reading.files, lines, name);
  if (endsEarly(reading, lines)) reading.files.at(-1)?.notes.push(CUT_OFF);
  return reading.files;
}

function checkFiles(files: Exhibit[], lines: string[], name: string): void {
  if (files.length === 0 && lines.length > 0) {
    throw new MaterialError(`${name} is not a unified diff; make one with "git diff" or "diff -u", in UTF-8`);
  }
  const hollow = files.find(isHollow);
  if (hollow) {
    const hint = hollow.lines.length === 0 ? "was the diff cut off?" : "make the diff without --word-diff";
    throw new MaterialError(`${name} names ${hollow.path} but holds no change to it; ${hint}`);
  }
}

/** Only git's own counts prove anything, and an editor may have trimmed three blank lines of context. */
function endsEarly({ hunk }: Reading, lines: string[]): boolean {
  if (!hunk || !lines.some((line) => line.startsWith("index "))) return false;
  return Math.max(hunk.oldLeft, hunk.newLeft) > (hunk.oldLeft === hunk.newLeft ? 3 : 0);
}

function splitLines(text: string): string[] {
  const coloured = text.startsWith("\x1b") || text.includes("\n\x1b");
  const plain = (coloured ? text.replace(COLOUR, "") : text).replace(/^\uFEFF/, "");
  const lines = plain.split(text.includes("\n") ? /\r{0,2}\n/ : "\r");
  return lines.slice(0, lines.findLastIndex((line) => line.trim() !== "") + 1);
}

function isHollow({ binary, notes, lines }: Exhibit): boolean {
  return lines.length > 0 ? lines.every(({ mark }) => mark === " ") : !binary && notes.length === 0;
}

function isMessage(reading: Reading, line: string): boolean {
  if (MAIL.test(line)) Object.assign(reading, { inMessage: true, hunk: undefined, git: undefined });
  else if (line === "---" || line.startsWith("diff --git ")) reading.inMessage = false;
  return reading.inMessage === true;
}

function startFile(reading: Reading, path: string): Exhibit {
  const file: Exhibit = { path, notes: [], binary: false, lines: [] };
  reading.files.push(file);
  reading.hunk = reading.git = reading.deletesFile = undefined;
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
  const { git } = reading;
  const file = (git && reading.files.at(-1)) || startFile(reading, "");
  reading.deletesFile = after === "/dev/null";
  reading.git = undefined;
  if (git?.moved) return;
  const named = reading.deletesFile ? before : after;
  file.path = (git?.prefixed ?? before !== after) ? withoutPrefix(named) : named;
}

function startHunk(reading: Reading, line: string, place: string): void {
  const [, oldStart, oldCount = "1", newStart, newCount = "1"] = HUNK.exec(line) ?? [];
  if (oldStart === undefined) throw new MaterialError(`${place}: a hunk must start like "@@ -1,4 +1,5 @@"`);
  if (reading.files.length === 0) {
    throw new MaterialError(`${place}: this hunk names no file; put "--- a/FILE" and "+++ b/FILE" before it`);
  }
  // An empty range names the line before it.
  const next = Math.max(1, Number(newStart) + (newCount === "0" ? 1 : 0));
  reading.git = undefined;
  reading.hunk = { next, oldLeft: Number(oldCount), newLeft: Number(newCount), surplus: [] };
}

function readHunkLine(reading: Reading, line: string): boolean {
  const { hunk } = reading;
  const file = reading.files.at(-1);
  if (!hunk || !file) return false;
  if (line.startsWith("\\")) return true;
  const counted = hunk.oldLeft <= 0 && hunk.newLeft <= 0;
  if (NEXT_PATCH.test(line) || (counted && /^-- ?$/.test(line))) {
    reading.hunk = undefined;
    return false;
  }
  const first = line[0];
  const marked = first === "+" || first === "-" || first === " ";
  const mark = marked ? first : " ";
  hunk.surplus.push({ mark, number: hunk.next, text: marked ? line.slice(1) : line });
  if (!counted || mark !== " ") for (const kept of hunk.surplus.splice(0)) file.lines.push(kept);
  if (mark !== "+") hunk.oldLeft -= 1;
  if (mark !== "-") hunk.newLeft -= 1;
  if (mark !== "-" || reading.deletesFile) hunk.next += 1;
  return true;
}

function readHeaderLine(reading: Reading, line: string): void {
  const { git } = reading;
  const file = reading.files.at(-1);
  const [, submodule, range] = /^Submodule (.+) (\w+\.\.\.?\w+)(?::| \()/.exec(line) ?? [];
  if (submodule) startFile(reading, submodule).notes.push(`submodule ${range}`);
  else if (git && file && !file.binary) readGitHeaderLine(file, git, line);
  else if (line.startsWith("Binary files ") && line.endsWith(" differ")) {
    const paths = line.slice("Binary files ".length, -" differ".length).split(" and ");
    const path = paths.findLast((each) => each !== "/dev/null") ?? "";
    startFile(reading, withoutPrefix(readPath(path))).binary = true;
  }
}

function readGitHeaderLine(file: Exhibit, git: NonNullable<Reading["git"]>, line: string): void {
  const [, verb, side, path = ""] = /^(rename|copy) (from|to) (.*)/s.exec(line) ?? [];
  const [, event, mode = ""] = MODE.exec(line) ?? [];
  if (side === "to") {
    file.path = readPath(path);
    git.moved = true;
  } else if (side) file.notes.push(`${verb === "copy" ? "copied" : "renamed"} from ${readPath(path)}`);
  else if (event) file.notes.push(...describeMode(event, mode));
  else if (/^(Binary files |GIT binary patch)/.test(line)) file.binary = true;
}

/** A link's one line is its target, which reads as an ordinary file's text unless a note says so. */
function describeMode(event: string, mode: string): string[] {
  const kind = KINDS[mode] ?? `mode ${mode}`;
  if (event === "old mode") return [`old mode ${mode}`];
  if (event === "new mode") return [`new mode ${mode}`, `now ${kind}`];
  if (event.startsWith("index")) return mode.startsWith("100") ? [] : [kind];
  return [event.replace(" mode", ""), ...(mode === "100644" ? [] : [kind])];
}
