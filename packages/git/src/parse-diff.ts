// Not a library: parse-diff leaves git's escapes in paths, and jsdiff trims paths, refuses a diff that was
// cut short, and holds every line at once.

/** One line of a diff. `text` has no leading sign, and keeps a carriage return. */
export type DiffLine =
  | { kind: "add"; text: string; new: number }
  | { kind: "del"; text: string; old: number }
  | { kind: "normal"; text: string; old: number; new: number }
  /** A hunk's `@@` line, or `\ No newline at end of file`, whole. */
  | { kind: "hunk"; text: string };

/** One file of a diff. A file that changes type, say to a link, comes twice: deleted, then added. */
export type DiffFile = {
  path: string;
  /** The same as `path`, unless the file was renamed or copied. */
  oldPath: string;
  status: "added" | "deleted" | "modified" | "renamed" | "copied";
  /** Counts of lines, kept or not. */
  added: number;
  removed: number;
  lines: DiffLine[];
};

/** Says whether a line goes into its file's `lines`. It is called once for each, in order. */
type Keep = (line: DiffLine, file: DiffFile) => boolean;

const FILE = "diff --git ";
const HUNK = /^@@ -(\d+)\S* \+(\d+)/;
const HEADER = /^(new file mode|deleted file mode|(?:rename|copy) (?:from|to)) (.*)$/s;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Reads a diff that git printed, with its usual `a/` and `b/`. One that was cut short is read that far. */
export function parseDiff(text: string, keep?: Keep): DiffFile[] {
  const reader = createDiffReader(keep);
  for (const [line] of text.matchAll(/[^\n]+/g)) reader.read(line);
  return reader.files;
}

/** Reads a diff a line at a time: give `read` to `runGit` as `onLine`. Only the lines kept take memory. */
export function createDiffReader(keep: Keep = () => true): { read(line: string): void; files: DiffFile[] } {
  const files: DiffFile[] = [];
  let file: DiffFile | undefined;
  let next: { old: number; new: number } | undefined;

  function lineOf(raw: string, file: DiffFile): DiffLine | undefined {
    const range = raw[0] === "@" && HUNK.exec(raw);
    if (range) next = { old: Number(range[1]), new: Number(range[2]) };
    if (!next) return void readHeader(raw, file);
    const text = raw.slice(1);
    switch (raw[0]) {
      case "+":
        file.added++;
        return { kind: "add", text, new: next.new++ };
      case "-":
        file.removed++;
        return { kind: "del", text, old: next.old++ };
      case " ":
        return { kind: "normal", text, old: next.old++, new: next.new++ };
      default:
        return { kind: "hunk", text: raw };
    }
  }

  function read(raw: string): void {
    if (raw.startsWith(FILE)) {
      file = startFile(raw.slice(FILE.length));
      files.push(file);
      next = undefined;
    } else if (file) {
      const line = lineOf(raw, file);
      if (line && keep(line, file)) file.lines.push(line);
    }
  }
  return { read, files };
}

function startFile(names: string): DiffFile {
  // "a/PATH b/PATH" has one path twice. If not, the headers of a rename or a copy follow and name both.
  const path = unquote(names.slice(0, (names.length - 1) / 2)).slice("a/".length);
  return { path, oldPath: path, status: "modified", added: 0, removed: 0, lines: [] };
}

function readHeader(line: string, file: DiffFile): void {
  const [, name = "", value = ""] = HEADER.exec(line) ?? [];
  if (name === "new file mode") file.status = "added";
  if (name === "deleted file mode") file.status = "deleted";
  if (name === "rename to") file.status = "renamed";
  if (name === "copy to") file.status = "copied";
  if (name.endsWith(" from")) file.oldPath = unquote(value);
  if (name.endsWith(" to")) file.path = unquote(value);
}

/** git quotes an odd path as C would. An octal escape is one byte of UTF-8. */
function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name.slice(1, -1).replace(/(?:\\[0-7]{3})+|\\(.)/g, (octal, letter?: string) => {
    if (letter) return ESCAPES[letter] ?? letter;
    const bytes = octal.split("\\").slice(1);
    return Buffer.from(bytes.map((byte) => Number.parseInt(byte, 8))).toString();
  });
}
