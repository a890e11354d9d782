/** A line that a diff adds or removes, with its number on its own side. */
type DiffLine = { text: string; line: number };

export type DiffFile = {
  oldPath: string;
  path: string;
  deleted: boolean;
  added: DiffLine[];
  removed: DiffLine[];
};

const unquote = (name: string): string => name.replace(/\t$/, "").replace(/^"(.*)"$/, "$1");

/** Reads a diff as the mirror prints it. */
export function readDiff(diff: string): DiffFile[] {
  return `\n${diff}`.split("\ndiff --git ").slice(1).map(readFile);
}

function readFile(section: string): DiffFile {
  const [head = "", ...hunks] = section.split("\n@@ ");
  const [names = "", ...headers] = head.split("\n");
  const header = (prefix: string) => headers.find((line) => line.startsWith(prefix))?.slice(prefix.length);
  // Unless the file was renamed, the first line is "a/PATH b/PATH" with one path twice.
  const same = unquote(names.slice(0, (names.length - 1) / 2)).slice("a/".length);
  const file: DiffFile = {
    oldPath: unquote(header("rename from ") ?? same),
    path: unquote(header("rename to ") ?? same),
    deleted: header("deleted file mode ") !== undefined,
    added: [],
    removed: [],
  };
  for (const hunk of hunks) {
    const [range = "", ...lines] = hunk.split("\n");
    let [before = 0, after = 0] = (/^-(\d+)\S* \+(\d+)/.exec(range) ?? []).slice(1).map(Number);
    for (const text of lines) {
      if (text[0] === "+") file.added.push({ text: text.slice(1), line: after++ });
      else if (text[0] === "-") file.removed.push({ text: text.slice(1), line: before++ });
      else if (text[0] === " ") [before, after] = [before + 1, after + 1];
    }
  }
  return file;
}
