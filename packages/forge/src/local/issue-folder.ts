import { isUtf8 } from "node:buffer";
import { readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { Mistake } from "./front-matter.ts";
import { type IssueText, parseIssueFile } from "./issue-file.ts";
import { listFolder } from "./state-files.ts";

/** A text file in an issues folder. It has a number only if it is named like an issue. */
export type IssueFile = { path: string; number?: number };

const TEXT_FILE = /^[^.~].*\.(?:md|markdown|txt)$/i;
const ISSUE_FILE = /^#?(\d{1,9})(?:[-_ .].*)?\.(?:md|markdown)$/i;
const MOST_BYTES = 1024 * 1024;

/** Lists the files of the folders without reading them. */
export function listIssueFiles(folders: string[]): IssueFile[] {
  return folders.flatMap((folder) =>
    listFolder(folder)
      .filter((name) => TEXT_FILE.test(name))
      .map((name) => ({ path: join(folder, name), number: Number(ISSUE_FILE.exec(name)?.[1]) || undefined })),
  );
}

/** Makes a reader that parses a file again only once it has changed. */
export function createIssueReader(): (path: string) => IssueText | Mistake {
  const known = new Map<string, { stamp: string; result: IssueText | Mistake }>();
  return (path) => {
    try {
      const stats = statSync(path);
      const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
      const earlier = known.get(path);
      if (earlier?.stamp === stamp) return earlier.result;
      const result = readIssue(path, stats);
      // File times are coarse: a file this fresh could change again and keep its stamp.
      if (Date.now() - stats.ctimeMs > 2000) known.set(path, { stamp, result });
      return result;
    } catch (error) {
      if (error instanceof Mistake) return error;
      const { code, message } = error as NodeJS.ErrnoException;
      return new Mistake(
        1,
        `the file cannot be read (${code ?? message}); mend its permissions or remove it`,
      );
    }
  };
}

function readIssue(path: string, stats: Stats): IssueText | Mistake {
  if (!stats.isFile()) return new Mistake(1, "this is not a file; rename it");
  if (stats.size > MOST_BYTES)
    return new Mistake(1, "the file is over 1 MB; shorten it, and link to long logs");
  const bytes = readFileSync(path);
  const text = bytes.toString("utf8");
  if (isUtf8(bytes) && !bytes.includes(0)) return parseIssueFile(text);
  const line = text.split("\n").findIndex((typed) => typed.includes("\0") || typed.includes("\ufffd")) + 1;
  return new Mistake(line, "this is not UTF-8 text; save the file as UTF-8");
}
